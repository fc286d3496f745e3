<script setup lang="ts">
import type { RecordView } from '../../shared/records.ts';
import UiBadge from '../ui/UiBadge.vue';
import { t } from './words.ts';

const FATE_TONES = { open: 'warn', committed: 'good', aborted: 'bad' } as const;

/** Of a record or a batch. */
defineProps<{ of: Pick<RecordView, 'fate' | 'marker'> }>();
</script>

<template>
  <UiBadge v-if="of.marker" tone="cold">{{ t.markers[of.marker] }}</UiBadge>
  <UiBadge v-else-if="of.fate" :tone="FATE_TONES[of.fate]">{{ t.fates[of.fate] }}</UiBadge>
</template>
