import { Inbox, Layers, Send, Users } from '@lucide/vue';
import { actionsOf, type ActionId } from '../../shared/app-actions.ts';
import type { CommandInput } from '../../shared/commands.ts';
import type { WorldState } from '../../shared/state.ts';
import { processItems } from '../cluster/node-menu.ts';
import { scopeItems } from '../clusters/cluster-actions.ts';
import { consumerMenu } from '../consumers/consumer-menu.ts';
import { sinkMenu } from '../consumers/sink-menu.ts';
import { groupMenu } from '../groups/group-menu.ts';
import { producerMenu } from '../producers/producer-menu.ts';
import { useRoute, type ScreenName } from '../shell/route.ts';
import { keysOf } from '../shell/shortcuts.ts';
import { topicMenu } from '../topics/menus.ts';
import type { MenuItem } from '../ui/menu.ts';
import { useWorkbench } from '../workbench/store.ts';
import type { Entry } from './search.ts';
import { t } from './words.ts';

const run = (command: CommandInput) => useWorkbench().run(command);

function fromMenu(kind: string, subject: string, menu: readonly (readonly MenuItem[])[]): Entry[] {
  return menu.flat().flatMap((item) => (item.disabled ? [] : [{ ...item, kind, subject }]));
}

function place(kind: string, icon: MenuItem['icon'], screen: ScreenName, name: string): Entry {
  return { kind, icon, label: name, select: () => useRoute().go(screen, name) };
}

function worldEntries({ cluster, producers, consumers, groups, sinks }: WorldState): Entry[] {
  const { kinds } = t;
  const groupNames = new Set([
    ...groups.map(({ groupId }) => groupId),
    ...consumers.map(({ spec }) => spec.group),
  ]);
  return [
    ...cluster.topics.flatMap((topic) => [
      place(kinds.topic, Layers, 'topics', topic.name),
      ...fromMenu(kinds.topic, topic.name, topicMenu(topic)),
    ]),
    ...producers.flatMap((producer) => [
      place(kinds.producer, Send, 'producers', producer.spec.name),
      ...fromMenu(kinds.producer, producer.spec.name, producerMenu(producer, run)),
    ]),
    ...[...groupNames].flatMap((name) => [
      place(kinds.group, Users, 'consumers', name),
      ...fromMenu(kinds.group, name, groupMenu(name)),
    ]),
    ...consumers.flatMap((consumer) => [
      { ...place(kinds.consumer, Inbox, 'consumers', consumer.spec.group), label: consumer.spec.name },
      ...fromMenu(kinds.consumer, consumer.spec.name, consumerMenu(consumer, run)),
    ]),
    ...sinks.flatMap((sink) => fromMenu(kinds.sink, sink.group, sinkMenu(sink, run))),
    ...cluster.brokers.flatMap(({ id, state }) =>
      fromMenu(kinds.fault, `Broker ${id}`, [processItems({ nodeId: id }, [state], run)]),
    ),
  ];
}

/** Everything that can be reached or done now. The features' own menus say what can be done to their things. */
export function paletteEntries(actions: readonly (MenuItem & { id: ActionId })[]): Entry[] {
  const { state } = useWorkbench();
  const { kinds } = t;
  const fromActions = (kind: string, ids: ActionId[]): Entry[] =>
    actions.filter(({ id }) => ids.includes(id)).map((item) => ({ ...item, kind, keys: keysOf(item.id) }));
  return [
    ...fromActions(kinds.screen, actionsOf('go')),
    ...scopeItems().map((item) => ({ ...item, kind: kinds.cluster })),
    ...fromActions(kinds.cluster, ['connect', ...actionsOf('cluster')]),
    ...fromActions(kinds.view, ['sidebar', ...actionsOf('dock'), 'shortcuts']),
    ...fromActions(kinds.preference, [...actionsOf('theme'), ...actionsOf('language')]),
    ...(state.phase === 'open' ? worldEntries(state) : []),
  ];
}
