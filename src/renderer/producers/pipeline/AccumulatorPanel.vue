<script setup lang="ts">
import { computed } from 'vue';
import type { BatchView, ProducerInsides } from '../../../shared/actors/pipeline.ts';
import type { ProducerSettings } from '../../../shared/settings/producer.ts';
import { formatBytes, formatDuration } from '../../ui/format.ts';
import ProgressBar from '../../ui/ProgressBar.vue';
import type { Tone } from '../../ui/tone.ts';
import type { Stat } from '../../ui/UiStats.vue';
import StagePanel from './StagePanel.vue';
import { t } from './words.ts';

const { insides, settings, partitionCount } = defineProps<{
  insides: ProducerInsides | null;
  settings: ProducerSettings;
  partitionCount: number;
}>();

/** Up to this many partitions keep a row while they are empty, so that rows do not come and go. */
const STEADY_ROWS = 12;
const TONES: Record<BatchView['state'], Tone> = {
  open: 'accent',
  ready: 'neutral',
  'in-flight': 'cold',
  retrying: 'warn',
};

const usedBytes = computed(() => insides?.usedBytes ?? 0);
const stats = computed<Stat[]>(() => [
  {
    label: t.buffer,
    value: t.bufferOf(formatBytes(usedBytes.value), formatBytes(settings['buffer.memory'])),
  },
  { label: 'batch.size', value: formatBytes(settings['batch.size']) },
  { label: 'linger.ms', value: formatDuration(settings['linger.ms']) },
  { label: t.sticky, value: String(insides?.stickyPartition ?? '–'), meaning: t.stickyMeaning },
  { label: t.blocked, value: insides?.blocked ?? 0, meaning: t.blockedMeaning, tone: 'warn' },
]);
const queues = computed(() => {
  const held = insides?.queues ?? [];
  if (partitionCount > STEADY_ROWS || partitionCount === 0) return held;
  return Array.from(
    { length: partitionCount },
    (_, partition) =>
      held.find((queue) => queue.partition === partition) ?? { partition, batchCount: 0, batches: [] },
  );
});
</script>

<template>
  <StagePanel :title="t.stages.accumulator" :about="t.aboutAccumulator" :stats>
    <template #gauge>
      <ProgressBar :label="t.buffer" :fraction="usedBytes / settings['buffer.memory']" />
    </template>
    <table class="table" :aria-label="t.batches">
      <thead>
        <tr>
          <th>{{ t.partition }}</th>
          <th>{{ t.oldestFirst }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ partition, batches, batchCount } in queues" :key="partition">
          <th>{{ partition }}</th>
          <td class="filling">
            <div class="row wrap batches">
              <span
                v-for="({ state, records, sizeBytes, ageMs }, index) in batches"
                :key="index"
                class="batch"
                :data-tone="TONES[state]"
                :style="{ '--fill': `${Math.min(100, (100 * sizeBytes) / settings['batch.size'])}%` }"
              >
                <strong class="toned">{{ t.batchStates[state] }}</strong>
                {{ t.records(records) }} · {{ formatBytes(sizeBytes) }} ·
                {{ formatDuration(Math.round(ageMs)) }}
              </span>
              <span v-if="batchCount > batches.length" class="hint">{{
                t.moreBatches(batchCount - batches.length)
              }}</span>
              <span v-if="batchCount === 0" class="faint">–</span>
            </div>
          </td>
        </tr>
      </tbody>
    </table>
    <p v-if="insides && insides.queueCount > insides.queues.length" class="hint more">
      {{ t.morePartitions(insides.queueCount - insides.queues.length) }}
    </p>
  </StagePanel>
</template>

<style scoped>
.more {
  padding: 12px;
}
.batches {
  gap: 4px;
  padding: 4px 0;
}
/* The line along its foot is how full it is. */
.batch {
  padding: 1px 7px 2px;
  border: 1px solid var(--tone-line);
  border-radius: var(--radius-small);
  background:
    linear-gradient(var(--tone), var(--tone)) bottom left / var(--fill) 2px no-repeat,
    var(--tone-wash);
  font-size: var(--size-small);
  font-variant-numeric: tabular-nums;
}
</style>
