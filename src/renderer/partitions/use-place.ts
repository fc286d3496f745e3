import { computed, type ComputedRef } from 'vue';
import type { TopicStatus } from '../../shared/cluster/status.ts';
import type { PartitionOffset } from '../../shared/topic-partition.ts';
import { hrefOf, useRoute } from '../shell/route.ts';

export interface Place {
  partition?: number | undefined;
  offset?: number | undefined;
  brokerId?: number | undefined;
}

type View = 'partitions' | 'records' | 'files';

export function placeHref(topic: string, view: View, { partition, offset, brokerId }: Place): string {
  const parts = [partition, offset, brokerId];
  const given = parts.slice(0, parts.findLastIndex((part) => part !== undefined) + 1);
  return hrefOf('topics', topic, view, ...given.map((part) => part ?? ''));
}

export function recordHref({ topic, partition, offset }: PartitionOffset): string {
  return placeHref(topic, 'records', { partition, offset });
}

/** Where in a topic the address points. What the topic does not have is left out. */
export function usePlace(
  topic: () => TopicStatus,
  view: View,
): { place: ComputedRef<Place>; go(place: Place): void } {
  const route = useRoute();
  const place = computed((last?: Place) => {
    const [index, offset, broker] = route.path
      .slice(2)
      .map((part) => (/^\d{1,15}$/.test(part) ? Number(part) : undefined));
    const status = index === undefined ? undefined : topic().partitions[index];
    const next = {
      partition: status?.partition,
      offset,
      brokerId: status?.replicas.find((id) => id === broker),
    };
    // The topic is replaced many times a second, which must not look like a move.
    return last && JSON.stringify(last) === JSON.stringify(next) ? last : next;
  });
  return { place, go: (next) => (location.hash = placeHref(topic().name, view, next)) };
}
