<script setup lang="ts">
import type { SegmentView } from '../../../shared/log-files.ts';
import { formatBytes, formatCount, formatTimestamp } from '../../ui/format.ts';
import UiBadge from '../../ui/UiBadge.vue';
import { formatRange } from '../names.ts';
import { t } from './words.ts';

defineProps<{ segments: readonly SegmentView[]; endsWithActive: boolean; chosen: string | undefined }>();
const emit = defineEmits<{ choose: [segment: SegmentView] }>();
</script>

<template>
  <table class="table" :aria-label="t.segments">
    <thead>
      <tr>
        <th class="filling">{{ t.file }}</th>
        <th class="number">{{ t.offsets }}</th>
        <th class="number">{{ t.size }}</th>
        <th class="number">{{ t.offsetEntries }}</th>
        <th class="number">{{ t.timeEntries }}</th>
        <th>{{ t.newest }}</th>
      </tr>
    </thead>
    <tbody>
      <tr
        v-for="(segment, index) in segments"
        :key="segment.name"
        class="openable"
        :data-tone="segment.name === chosen ? 'accent' : undefined"
        @click="emit('choose', segment)"
      >
        <th scope="row">
          <div class="row">
            <button class="mono" :aria-pressed="segment.name === chosen">{{ segment.name }}.log</button>
            <UiBadge v-if="endsWithActive && index === segments.length - 1">{{ t.active }}</UiBadge>
          </div>
        </th>
        <td class="number">{{ segment.endOffset > segment.startOffset ? formatRange(segment) : '–' }}</td>
        <td class="number">{{ formatBytes(segment.sizeBytes) }}</td>
        <td class="number">{{ formatCount(segment.offsetEntries) }}</td>
        <td class="number">{{ formatCount(segment.timeEntries) }}</td>
        <td class="mono soft">
          {{ segment.maxTimestampMs < 0 ? '–' : formatTimestamp(segment.maxTimestampMs) }}
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
[aria-pressed='true'] {
  font-weight: 600;
}
</style>
