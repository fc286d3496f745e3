import { defineStore } from 'pinia';
import { computed } from 'vue';
import type { ConsumerStatus } from '../../shared/actors/consumer.ts';
import type { SinkStatus } from '../../shared/actors/sink.ts';
import type { WorldState } from '../../shared/state.ts';
import { useWorld } from '../workbench/store.ts';

/** A group from both sides. Either can be missing: it may never have joined, or have only outside members. */
export interface GroupView {
  name: string;
  consumers: ConsumerStatus[];
  /** As its coordinator has it. */
  status: WorldState['groups'][number] | undefined;
  /** It outlives the group's consumers, until it is cleared. */
  sink: SinkStatus | undefined;
}

export const useConsumers = defineStore('consumers', () => {
  const world = useWorld();

  const groups = computed<GroupView[]>(() => {
    const { consumers, groups: statuses, sinks } = world.value;
    const membersOf = Map.groupBy(consumers, ({ spec }) => spec.group);
    const statusOf = new Map(statuses.map((status) => [status.groupId, status]));
    const sinkOf = new Map(sinks.map((sink) => [sink.group, sink]));
    const names = new Set([...membersOf.keys(), ...statusOf.keys(), ...sinkOf.keys()]);
    return [...names].sort().map((name) => ({
      name,
      consumers: membersOf.get(name) ?? [],
      status: statusOf.get(name),
      sink: sinkOf.get(name),
    }));
  });

  return { groups };
});
