<script setup lang="ts">
import { computed } from 'vue';
import type { SnapshotPreview } from '../../shared/api/snapshots.ts';
import { NODE_STATE_WORDS } from '../../shared/cluster/state-words.ts';
import { labelFault } from '../../shared/faults/wording.ts';
import { VERDICTS } from '../../shared/ledger/findings.ts';
import { LEDGER_WORDS } from '../../shared/ledger/wording.ts';
import { language } from '../language.ts';
import { capitalised, formatBytes, formatCount, formatTimestampToSecond } from '../ui/format.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiStats from '../ui/UiStats.vue';
import { t } from './words.ts';

const NAMED_TOPICS = 12;

const { preview } = defineProps<{ preview: SnapshotPreview }>();

const summary = computed(() => ({
  ...preview.summary,
  topics: preview.summary.topics.filter(({ internal }) => !internal),
}));
const stats = computed(() =>
  (['brokers', 'topics', 'producers', 'consumers', 'groups'] as const).map((kind) => ({
    label: t.counts[kind],
    value: summary.value[kind].length,
  })),
);
const troubles = computed(() => {
  const { brokers, faults, verdicts } = summary.value;
  return [
    ...brokers
      .filter(({ state }) => state !== 'running')
      .map(({ id, state }) => `Broker ${id} · ${NODE_STATE_WORDS[language.value][state]}`),
    ...faults.map((fault) => labelFault(fault, language.value)),
    ...VERDICTS.filter((verdict) => verdicts[verdict]).map(
      (verdict) =>
        `${capitalised(LEDGER_WORDS[language.value].verdicts[verdict])} · ${formatCount(verdicts[verdict])}`,
    ),
  ];
});
</script>

<template>
  <div>
    <h3>{{ summary.name }}</h3>
    <p class="hint">
      {{ t.taken(formatTimestampToSecond(summary.takenAtMs), formatBytes(preview.sizeBytes)) }}
    </p>
  </div>
  <UiStats :stats />
  <div v-if="summary.topics.length > 0" class="row wrap">
    <UiBadge v-for="{ name, partitions } in summary.topics.slice(0, NAMED_TOPICS)" :key="name">
      {{ name }} · {{ t.partitions(partitions.length) }}
    </UiBadge>
    <span v-if="summary.topics.length > NAMED_TOPICS" class="hint">
      {{ t.more(summary.topics.length - NAMED_TOPICS) }}
    </span>
  </div>
  <div v-if="troubles.length > 0" class="row wrap">
    <UiBadge v-for="trouble in troubles" :key="trouble" tone="bad">{{ trouble }}</UiBadge>
  </div>
</template>
