import { ListGroups } from '../../../protocol/messages/list-groups.ts';
import type { Broker } from '../../broker/broker.ts';
import { handler } from '../handler.ts';

const passes = (filter: readonly string[], name: string): boolean =>
  filter.length === 0 || filter.some((wanted) => wanted.trim().toLowerCase() === name.toLowerCase());

export const listGroups = handler(ListGroups, function* ({ groups }: Broker, { statesFilter, typesFilter }) {
  const listed = groups
    .allShards()
    .flatMap((shard) => shard.visibleGroups())
    .map(({ id, protocolType, state, type }) => ({
      groupId: id,
      protocolType,
      groupState: state,
      groupType: type,
    }));
  return {
    groups: listed.filter(
      (each) => passes(statesFilter, each.groupState) && passes(typesFilter, each.groupType),
    ),
  };
});
