<script setup lang="ts">
import type { RecordView } from '../../shared/records.ts';
import { formatCount, formatTimestamp } from '../ui/format.ts';
import UiBadge from '../ui/UiBadge.vue';
import { openRecord } from './open-record.ts';
import PayloadText from './PayloadText.vue';
import RecordBadges from './RecordBadges.vue';
import { t } from './words.ts';

const {
  topic,
  brokerId,
  highWatermark = Infinity,
} = defineProps<{
  label: string;
  topic: string;
  records: readonly RecordView[];
  withPartition: boolean;
  /** The replica that they are from, and its high watermark. */
  brokerId?: number;
  highWatermark?: number;
}>();

const open = ({ partition, offset }: RecordView): void => openRecord({ topic, partition, offset, brokerId });
</script>

<template>
  <table
    class="table fixed"
    :class="{ decoded: records.some(({ format, marker }) => format && !marker) }"
    :aria-label="label"
  >
    <thead>
      <tr>
        <th v-if="withPartition" class="number count">{{ t.partition }}</th>
        <th class="number offset">{{ t.offset }}</th>
        <th class="timestamp">{{ t.timestamp }}</th>
        <th class="key">{{ t.key }}</th>
        <th>{{ t.value }}</th>
        <th class="number count extra">{{ t.headers }}</th>
        <th class="number count extra">{{ t.epoch }}</th>
      </tr>
    </thead>
    <tbody>
      <!-- Keyed by place, since rewriting a row costs far less than building one. -->
      <tr v-for="(record, index) in records" :key="index" class="openable" @click="open(record)">
        <td v-if="withPartition" class="number soft">{{ record.partition }}</td>
        <th scope="row" class="number">
          <button class="link">{{ formatCount(record.offset) }}</button>
        </th>
        <td class="mono soft">{{ formatTimestamp(record.timestampMs) }}</td>
        <td :class="{ soft: record.marker }"><PayloadText :payload="record.key" /></td>
        <td>
          <div class="row">
            <UiBadge v-if="record.offset >= highWatermark" tone="warn">{{ t.aboveHighWatermark }}</UiBadge>
            <RecordBadges v-if="record.fate !== 'committed'" :of="record" />
            <UiBadge v-if="record.format && !record.marker">{{ record.format }}</UiBadge>
            <PayloadText
              :payload="record.value"
              :class="{ soft: record.marker || record.fate === 'aborted' }"
            />
          </div>
        </td>
        <td class="number soft extra">{{ record.headerCount || '–' }}</td>
        <td class="number soft extra">{{ record.leaderEpoch }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.offset {
  width: 100px;
}
.timestamp {
  width: 192px;
}
.key {
  width: 18%;
}
.count {
  width: 68px;
}
/* An internal topic has long keys, and no headers. */
.decoded .key {
  width: 30%;
}
.decoded .extra {
  display: none;
}
@container (max-width: 940px) {
  .extra {
    display: none;
  }
}
</style>
