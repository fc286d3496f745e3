import { defineStore } from 'pinia';
import { computed, ref, shallowReactive } from 'vue';
import type { TopicStatus } from '../../shared/cluster/status.ts';
import { useWorld } from '../workbench/store.ts';
import { holdingsByBroker, sortedTopics } from './holdings.ts';

/** Topics start unfolded for as long as the picture stays within these. */
const ROWS_PER_BROKER = 12;
const ROWS_IN_ALL = 72;

export const useCluster = defineStore('cluster', () => {
  const world = useWorld();
  const holdings = computed(() => holdingsByBroker(world.value.cluster));
  const racks = computed(() =>
    [...Map.groupBy(world.value.cluster.brokers, ({ rack }) => rack)].map(([name, brokers]) => ({
      name,
      brokers,
    })),
  );

  /** The partition under the pointer, whose other replicas light up. */
  const pointedAt = ref<string>();

  const unfoldedByUser = shallowReactive(new Map<string, boolean>());
  const fitting = computed(() => {
    const { brokers, topics } = world.value.cluster;
    let room = Math.min(ROWS_IN_ALL, ROWS_PER_BROKER * brokers.length);
    const ids = new Set<string>();
    for (const { id, internal, partitions } of sortedTopics(topics)) {
      const rows = partitions.reduce((sum, { replicas }) => sum + replicas.length, 0);
      if (internal || rows > room) continue;
      room -= rows;
      ids.add(id);
    }
    return ids;
  });

  const isUnfolded = ({ id }: TopicStatus): boolean => unfoldedByUser.get(id) ?? fitting.value.has(id);
  const toggle = (topic: TopicStatus): void => void unfoldedByUser.set(topic.id, !isUnfolded(topic));

  return { holdings, racks, pointedAt, isUnfolded, toggle };
});
