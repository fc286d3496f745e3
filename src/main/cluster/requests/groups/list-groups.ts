import { ListGroups } from '../../../protocol/messages/list-groups.ts';
import type { Broker } from '../../broker/broker.ts';
import { handler } from '../handler.ts';

/** An empty filter lets everything pass. */
function filterOf(names: readonly string[]): (name: string) => boolean {
  const wanted = new Set(names.map((name) => name.trim().toLowerCase()));
  return (name) => wanted.size === 0 || wanted.has(name.toLowerCase());
}

export const listGroups = handler(ListGroups, function* ({ groups }: Broker, { statesFilter, typesFilter }) {
  const [wantsState, wantsType] = [filterOf(statesFilter), filterOf(typesFilter)];
  const listed = groups
    .allShards()
    .flatMap((shard) => shard.visibleGroups())
    .filter(({ state, type }) => wantsState(state) && wantsType(type))
    .map(({ id, protocolType, state, type }) => ({
      groupId: id,
      protocolType,
      groupState: state,
      groupType: type,
    }));
  return { groups: listed };
});
