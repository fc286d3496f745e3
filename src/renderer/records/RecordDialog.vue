<script setup lang="ts">
import type { RecordView } from '../../shared/records.ts';
import CopyButton from '../ui/CopyButton.vue';
import { formatBytes, formatTimestamp } from '../ui/format.ts';
import UiDialog from '../ui/UiDialog.vue';
import { textOf } from './payload.ts';
import PayloadText from './PayloadText.vue';

const { record } = defineProps<{ partitionName: string; record: RecordView }>();

const parts = [
  { name: 'Key', payload: record.key },
  { name: 'Value', payload: record.value },
  ...record.headers.map(({ key, value }) => ({ name: `Header ${key}`, payload: value })),
];
</script>

<template>
  <UiDialog
    :title="`Offset ${record.offset} of ${partitionName}`"
    :description="`${formatTimestamp(record.timestampMs)} (${record.timestampMs}) · leader epoch ${record.leaderEpoch}`"
    wide
  >
    <section v-for="({ name, payload }, index) in parts" :key="index" :aria-label="name">
      <div class="row heading">
        <h3 class="truncate soft">{{ name }}</h3>
        <span v-if="payload" class="hint">{{ formatBytes(payload.sizeBytes) }}</span>
        <CopyButton
          v-if="payload && !payload.truncated"
          class="push"
          :text="textOf(payload)"
          :label="`Copy: ${name}`"
        />
      </div>
      <PayloadText :payload whole class="well" />
    </section>
  </UiDialog>
</template>

<style scoped>
.heading {
  height: 26px;
  font-size: var(--size-small);
}
.well {
  padding: 8px 10px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--canvas);
}
</style>
