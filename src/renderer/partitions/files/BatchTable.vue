<script setup lang="ts">
import type { BatchPage } from '../../../shared/log-files.ts';
import { openRecord } from '../../records/open-record.ts';
import RecordBadges from '../../records/RecordBadges.vue';
import { formatBytes, formatCount } from '../../ui/format.ts';
import { formatRange } from '../words.ts';
import type { ReplicaName } from './replica.ts';
import { t } from './words.ts';

/** The batch that holds `sought` stands out. */
const { sought = -1 } = defineProps<{
  replica: ReplicaName;
  batches: BatchPage['batches'];
  sought?: number;
}>();

const fromTo = (first: number, last: number): string =>
  first < 0 ? '–' : formatRange({ startOffset: first, endOffset: last + 1 });
</script>

<template>
  <table class="table" :aria-label="t.files.log">
    <thead>
      <tr>
        <th
          v-for="title in [t.offsets, t.records, t.position, t.size, t.epoch, t.producer, t.sequence]"
          :key="title"
          class="number"
        >
          {{ title }}
        </th>
        <th>{{ t.codec }}</th>
        <th>{{ t.transaction }}</th>
      </tr>
    </thead>
    <tbody>
      <tr
        v-for="(batch, index) in batches"
        :key="index"
        class="openable"
        :data-tone="batch.baseOffset <= sought && sought <= batch.lastOffset ? 'accent' : undefined"
        @click="
          openRecord({
            ...replica,
            offset: batch.baseOffset <= sought && sought <= batch.lastOffset ? sought : batch.baseOffset,
          })
        "
      >
        <th scope="row" class="number">
          <button class="link">{{ fromTo(batch.baseOffset, batch.lastOffset) }}</button>
        </th>
        <td class="number">{{ formatCount(batch.recordCount) }}</td>
        <td class="number">{{ formatCount(batch.position) }}</td>
        <td class="number">{{ formatBytes(batch.sizeBytes) }}</td>
        <td class="number">{{ batch.leaderEpoch }}</td>
        <td class="number">
          {{ batch.producerId < 0 ? '–' : `${batch.producerId} / ${batch.producerEpoch}` }}
        </td>
        <td class="number">{{ fromTo(batch.baseSequence, batch.lastSequence) }}</td>
        <td class="soft">{{ batch.codec }}</td>
        <td><RecordBadges :of="batch" /></td>
      </tr>
    </tbody>
  </table>
</template>
