import { computed, type ComputedRef } from 'vue';
import { formatWorldTime, virtualStartMs } from '../stage/world-time.ts';
import { useWorld } from '../workbench/store.ts';

/** The world's time of day, and how to write one of its moments. */
export function useClock(): { nowMs: ComputedRef<number>; format(atMs: number): string } {
  const world = useWorld();
  const startMs = computed(() => virtualStartMs(world.value.clock));
  return {
    nowMs: computed(() => world.value.clock.wallMs),
    format: (atMs) => formatWorldTime(Math.max(atMs, startMs.value ?? 0), startMs.value, false),
  };
}
