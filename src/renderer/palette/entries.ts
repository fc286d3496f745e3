import { HeartPulse, Inbox, Layers, Plus, Send, Users } from '@lucide/vue';
import { actionsOf, type ActionId } from '../../shared/app-actions.ts';
import type { ClusterStatus } from '../../shared/cluster/status.ts';
import type { CommandInput } from '../../shared/commands.ts';
import { isOfNetwork } from '../../shared/faults/fault.ts';
import type { WorldState } from '../../shared/state.ts';
import { racksOf } from '../cluster/holdings.ts';
import { brokerMenu, controllerMenu, rackMenu } from '../cluster/node-menu.ts';
import { scopeItems } from '../clusters/cluster-actions.ts';
import { consumerMenu } from '../consumers/consumer-menu.ts';
import ConsumerDialog from '../consumers/ConsumerDialog.vue';
import { sinkMenu } from '../consumers/sink-menu.ts';
import { unlessRemote } from '../connections/remote.ts';
import { t as faultWords } from '../faults/words.ts';
import { groupMenu } from '../groups/group-menu.ts';
import { producerMenu } from '../producers/producer-menu.ts';
import ProducerDialog from '../producers/ProducerDialog.vue';
import { useRoute, type ScreenName } from '../shell/route.ts';
import { keysOf } from '../shell/shortcuts.ts';
import CreateTopicDialog from '../topics/CreateTopicDialog.vue';
import { topicMenu } from '../topics/menus.ts';
import { useDialogs } from '../ui/dialogs.ts';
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

function faultEntries({ brokers, controller, faults }: ClusterStatus): Entry[] {
  const kind = t.kinds.fault;
  const heal = { kind, icon: HeartPulse, label: faultWords.heal, select: () => run({ type: 'net.heal' }) };
  return [
    ...(faults.some(isOfNetwork) ? [heal] : []),
    ...brokers.flatMap((broker) => fromMenu(kind, `Broker ${broker.id}`, brokerMenu(broker, run))),
    ...racksOf(brokers).flatMap((rack) => fromMenu(kind, t.rack(rack.name), rackMenu(rack, run))),
    ...(controller.state ? fromMenu(kind, t.controller, controllerMenu(controller.state, run)) : []),
  ];
}

function creations(): Entry[] {
  const dialogs = useDialogs();
  const { kinds } = t;
  return [
    { kind: kinds.topic, icon: Plus, label: t.newTopic, select: () => dialogs.open(CreateTopicDialog, {}) },
    {
      kind: kinds.producer,
      icon: Plus,
      label: t.newProducer,
      select: () => dialogs.open(ProducerDialog, {}),
    },
    {
      kind: kinds.consumer,
      icon: Plus,
      label: t.newConsumer,
      select: () => dialogs.open(ConsumerDialog, {}),
    },
  ];
}

function worldEntries({ cluster, producers, consumers, groups, sinks }: WorldState): Entry[] {
  const { kinds } = t;
  const groupNames = new Set([
    ...groups.map(({ groupId }) => groupId),
    ...consumers.map(({ spec }) => spec.group),
  ]);
  return [
    ...creations(),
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
    ...unlessRemote(...faultEntries(cluster)),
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
    ...fromActions(kinds.cluster, ['connect', ...actionsOf('cluster'), ...actionsOf('file')]),
    ...fromActions(kinds.view, ['sidebar', ...actionsOf('dock'), 'shortcuts']),
    ...fromActions(kinds.preference, [...actionsOf('theme'), ...actionsOf('language')]),
    ...(state.phase === 'open' ? worldEntries(state) : []),
  ];
}
