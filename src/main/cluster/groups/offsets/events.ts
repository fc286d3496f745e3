import type { GroupEvent } from '../../../../shared/events/coordinator.ts';
import type { Entry } from '../../coordination/entry.ts';
import type { GroupRecord } from '../records.ts';
import type { OffsetChange } from './table.ts';

/** One event for each group whose offsets an entry changed. An entry either commits or removes. */
export function offsetEvents(entry: Entry<GroupRecord>, changes: readonly OffsetChange[]): GroupEvent[] {
  const origin = entry.records[0]?.origin;
  return [...Map.groupBy(changes, ({ key }) => key.groupId)].map(([groupId, ofGroup]): GroupEvent => {
    if (!ofGroup[0]?.value) {
      const partitions = ofGroup.map(({ key: { topic, partition } }) => ({ topic, partition }));
      return { type: 'offsets-removed', groupId, partitions, reason: origin?.removal ?? 'deleted' };
    }
    return {
      type: 'offsets-committed',
      groupId,
      clientId: origin?.clientId ?? '',
      transactional: entry.producerId !== undefined,
      standalone: origin?.standalone ?? false,
      offsets: ofGroup.map(({ key: { topic, partition }, value, previousOffset }) => ({
        topic,
        partition,
        offset: value?.offset ?? -1,
        previousOffset,
      })),
    };
  });
}
