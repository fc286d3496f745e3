<script setup lang="ts">
import type { RecordView } from '../../shared/records.ts';
import { useDialogs } from '../ui/dialogs.ts';
import { formatCount, formatTimestamp } from '../ui/format.ts';
import PayloadText from './PayloadText.vue';
import RecordDialog from './RecordDialog.vue';

const { partitionName } = defineProps<{ partitionName: string; records: readonly RecordView[] }>();

const dialogs = useDialogs();
const open = (record: RecordView): void => dialogs.open(RecordDialog, { partitionName, record });
</script>

<template>
  <table class="table fixed" :aria-label="`Records of ${partitionName}`">
    <thead>
      <tr>
        <th class="number offset">Offset</th>
        <th class="timestamp">Timestamp</th>
        <th class="key">Key</th>
        <th>Value</th>
        <th class="number count">Headers</th>
        <th class="number count">Epoch</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="record in records" :key="record.offset" class="openable" @click="open(record)">
        <th scope="row" class="number">
          <button class="link">{{ formatCount(record.offset) }}</button>
        </th>
        <td class="mono soft">{{ formatTimestamp(record.timestampMs) }}</td>
        <td><PayloadText :payload="record.key" /></td>
        <td><PayloadText :payload="record.value" /></td>
        <td class="number soft">{{ record.headers.length || '–' }}</td>
        <td class="number soft">{{ record.leaderEpoch }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.offset {
  width: 100px;
}
.timestamp {
  width: 200px;
}
.key {
  width: 18%;
}
.count {
  width: 68px;
}
</style>
