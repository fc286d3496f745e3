<script setup lang="ts">
import type { BatchPage } from '../../../shared/log-files.ts';
import { openRecord } from '../../records/open-record.ts';
import RecordBadges from '../../records/RecordBadges.vue';
import { formatBytes, formatCount } from '../../ui/format.ts';
import { formatFromTo } from '../names.ts';
import type { ReplicaName } from './replica.ts';
import { t } from './words.ts';

/** The batch that holds `sought` stands out. */
const { sought = -1 } = defineProps<{
  replica: ReplicaName;
  batches: BatchPage['batches'];
  sought?: number;
}>();

const holdsSought = ({ baseOffset, lastOffset }: BatchPage['batches'][number]): boolean =>
  baseOffset <= sought && sought <= lastOffset;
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
        :data-tone="holdsSought(batch) ? 'accent' : undefined"
        @click="openRecord({ ...replica, offset: holdsSought(batch) ? sought : batch.baseOffset })"
      >
        <th scope="row" class="number">
          <button class="link">{{ formatFromTo(batch.baseOffset, batch.lastOffset) }}</button>
        </th>
        <td class="number">{{ formatCount(batch.recordCount) }}</td>
        <td class="number">{{ formatCount(batch.position) }}</td>
        <td class="number">{{ formatBytes(batch.sizeBytes) }}</td>
        <td class="number">{{ batch.leaderEpoch }}</td>
        <td class="number">
          {{ batch.producerId < 0 ? '–' : `${batch.producerId} / ${batch.producerEpoch}` }}
        </td>
        <td class="number">
          {{ batch.baseSequence < 0 ? '–' : formatFromTo(batch.baseSequence, batch.lastSequence) }}
        </td>
        <td class="soft">{{ batch.codec }}</td>
        <td><RecordBadges :of="batch" /></td>
      </tr>
    </tbody>
  </table>
</template>
