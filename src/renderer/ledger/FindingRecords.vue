<script setup lang="ts">
import { ref } from 'vue';
import type { Finding } from '../../shared/ledger/findings.ts';
import PayloadText from '../records/PayloadText.vue';
import { formatCount } from '../ui/format.ts';
import UiPager from '../ui/UiPager.vue';
import { PAGE_SIZE } from '../ui/use-page.ts';
import { useQuery } from '../workbench/use-query.ts';

const { finding } = defineProps<{ finding: Finding }>();

const skip = ref(0);
const records = useQuery(
  'listFindingRecords',
  () => ({ findingId: finding.id, skip: skip.value, limit: PAGE_SIZE }),
  () => finding.count,
);
</script>

<template>
  <table class="table fixed" aria-label="Records">
    <thead>
      <tr>
        <th class="number offset">Offset</th>
        <th class="key">Key</th>
        <th>Value</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="({ offset, content }, index) in records.value" :key="index">
        <th scope="row" class="number">{{ formatCount(offset) }}</th>
        <template v-if="content">
          <td><PayloadText :payload="content.key" /></td>
          <td><PayloadText :payload="content.value" /></td>
        </template>
        <td v-else colspan="2" class="faint">Not kept by the ledger, and not readable from the log.</td>
      </tr>
      <tr v-if="records.failure">
        <td colspan="3" class="toned" data-tone="bad">{{ records.failure.message }}</td>
      </tr>
    </tbody>
  </table>
  <UiPager v-model="skip" class="pinned" :total="finding.count" />
</template>

<style scoped>
.offset {
  width: 96px;
}
.key {
  width: 28%;
}
</style>
