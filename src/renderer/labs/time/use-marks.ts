import { computed, shallowReactive, watch, type ComputedRef } from 'vue';
import type { TimelineEntry } from '../../../shared/state.ts';
import { virtualStartMs } from '../../stage/world-time.ts';
import { useWorld } from '../../workbench/store.ts';
import { useQuery } from '../../workbench/use-query.ts';
import { useLab } from '../use-lab.ts';

const MAX_EVENTS = 300;

/** The events of the run in view, by the lab's clock. Those that were seen stay after a scrub back. */
export function useEventMarks(): ComputedRef<TimelineEntry[]> {
  const [lab, world] = [useLab(), useWorld()];
  const seen = shallowReactive(new Map<string, TimelineEntry[]>());
  const inView = (): string => `${lab.value.runId} ${lab.value.cluster}`;
  const events = useQuery(
    'listEvents',
    () => ({ limit: MAX_EVENTS }),
    () => `${lab.value.epoch} ${lab.value.runId} ${world.value.timelineRevision}`,
  );

  watch(
    () => events.value,
    (entries = []) => {
      const { startMs } = lab.value;
      const zeroMs = virtualStartMs(world.value.clock) ?? 0;
      const past = entries.map((entry) => ({ ...entry, atMs: entry.atMs - zeroMs }));
      const lastId = past.at(-1)?.id ?? 0;
      const later = seen.get(inView())?.filter(({ id }) => id > lastId) ?? [];
      seen.set(inView(), [...past, ...later].filter(({ atMs }) => atMs >= startMs).slice(-MAX_EVENTS));
    },
  );

  return computed(() => seen.get(inView()) ?? []);
}
