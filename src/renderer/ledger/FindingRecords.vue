<script setup lang="ts">
import { ChevronRight } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { Finding, FindingRecord } from '../../shared/ledger/findings.ts';
import type { RecordPlace } from '../../shared/ledger/journey.ts';
import PayloadText from '../records/PayloadText.vue';
import { formatCount } from '../ui/format.ts';
import UiPager from '../ui/UiPager.vue';
import { PAGE_SIZE } from '../ui/use-page.ts';
import { wordFailure } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import { t } from './words.ts';

const { finding } = defineProps<{ finding: Finding }>();
const chosen = defineModel<RecordPlace | undefined>({ required: true });

const skip = ref(0);
const records = useQuery(
  'listFindingRecords',
  () => ({ findingId: finding.id, skip: skip.value, limit: PAGE_SIZE }),
  () => finding.count,
);
const listedCount = computed(
  () =>
    finding.ranges.reduce((sum, { startOffset, endOffset }) => sum + endOffset - startOffset, 0) ||
    finding.count,
);

const isChosen = ({ offset, leaderEpoch }: FindingRecord): boolean =>
  offset === chosen.value?.offset && leaderEpoch === chosen.value.leaderEpoch;

function choose({ offset, leaderEpoch }: FindingRecord): void {
  if (offset !== null) chosen.value = { offset, leaderEpoch };
}
</script>

<template>
  <div class="records" tabindex="0" role="group" :aria-label="t.records">
    <table class="table fixed" :aria-label="t.records">
      <thead>
        <tr>
          <th class="number offset">{{ t.offset }}</th>
          <th class="key">{{ t.key }}</th>
          <th>{{ t.value }}</th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="(record, index) in records.value"
          :key="index"
          :class="{ openable: record.offset !== null }"
          :data-tone="isChosen(record) ? 'accent' : undefined"
          @click="choose(record)"
        >
          <th scope="row" class="number">
            <button
              v-if="record.offset !== null"
              class="row"
              :aria-label="t.showJourney(record.offset)"
              :aria-pressed="isChosen(record)"
            >
              <ChevronRight v-if="isChosen(record)" class="toned" /><span class="push">{{
                formatCount(record.offset)
              }}</span>
            </button>
            <template v-else>{{ formatCount(null) }}</template>
          </th>
          <template v-if="record.content">
            <td><PayloadText :payload="record.content.key" /></td>
            <td><PayloadText :payload="record.content.value" /></td>
          </template>
          <td v-else colspan="2" class="faint">{{ t.noContent }}</td>
        </tr>
        <tr v-if="records.failure">
          <td colspan="3" class="toned" data-tone="bad">{{ wordFailure(records.failure) }}</td>
        </tr>
      </tbody>
    </table>
  </div>
  <UiPager v-model="skip" class="foot" :total="listedCount" />
  <p v-if="listedCount < finding.count" class="hint foot">{{ t.unlisted(finding.count - listedCount) }}</p>
</template>

<style scoped>
.records {
  position: relative;
  max-height: 144px;
  overflow-y: auto;
  border-top: 1px solid var(--line);
  outline-offset: -2px;
}
@container (width > 1150px) {
  .records {
    max-height: 45vh;
    border-bottom: 1px solid var(--line);
  }
}
.offset {
  width: 112px;
}
.key {
  width: 28%;
}
button {
  width: 100%;
}
.foot {
  justify-content: flex-end;
  padding: 6px 12px;
}
</style>
