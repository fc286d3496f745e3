<script setup lang="ts">
import { RefreshCw } from '@lucide/vue';
import { useElementHover, useFocusWithin, watchThrottled } from '@vueuse/core';
import { computed, ref, useTemplateRef } from 'vue';
import type { RecentRecord, RecordAddress } from '../../shared/ledger/journey.ts';
import { partitionName } from '../../shared/topic-partition.ts';
import { useClock } from '../groups/use-clock.ts';
import PayloadText from '../records/PayloadText.vue';
import { formatCount } from '../ui/format.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiButton from '../ui/UiButton.vue';
import UiPanel from '../ui/UiPanel.vue';
import { useWorld } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import { journeyHref } from './journey-link.ts';
import { VERDICT_LOOKS } from './verdicts.ts';
import { t } from './words.ts';

const { address } = defineProps<{ address: RecordAddress | undefined }>();

const world = useWorld();
const clock = useClock();
const list = useTemplateRef('list');
const [isHovered, { focused }] = [useElementHover(list), useFocusWithin(list)];
const latest = computed(() => {
  const { acknowledged, revision } = world.value.ledger;
  return { acknowledged, revision };
});
const shown = ref(latest.value);
const isHeld = computed(() => isHovered.value || focused.value || address !== undefined);
// While someone is choosing from it, or has chosen, it takes new verdicts but no new rows.
watchThrottled(
  [latest, isHeld],
  () => {
    if (!isHeld.value || latest.value.acknowledged === shown.value.acknowledged) shown.value = latest.value;
  },
  { throttle: 1000 },
);
const records = useQuery(
  'listRecentRecords',
  () => ({ limit: 50 }),
  () => JSON.stringify(shown.value),
);

const isChosen = (record: RecentRecord): boolean =>
  address !== undefined &&
  journeyHref({ ...address, leaderEpoch: address.leaderEpoch ?? record.leaderEpoch }) === journeyHref(record);
</script>

<template>
  <UiPanel :title="t.recent" flush class="recent">
    <template #actions>
      <UiButton small variant="quiet" :icon="RefreshCw" :label="t.refresh" @click="shown = latest" />
    </template>
    <ul ref="list">
      <li v-for="record in records.value" :key="`${record.topicId} ${journeyHref(record)}`">
        <a :href="journeyHref(record)" :aria-current="isChosen(record) || undefined">
          <span class="row">
            <span class="truncate">{{ partitionName(record) }}</span>
            <strong class="number offset">{{ formatCount(record.offset) }}</strong>
            <time class="hint number push">{{ clock.format(record.appendedAtMs) }}</time>
          </span>
          <span class="row soft">
            <UiBadge v-for="verdict in record.verdicts" :key="verdict" :tone="VERDICT_LOOKS[verdict].tone">
              {{ VERDICT_LOOKS[verdict].title }}
            </UiBadge>
            <span v-if="record.content" class="truncate"
              ><PayloadText :payload="record.content.value"
            /></span>
          </span>
        </a>
      </li>
    </ul>
    <p v-if="records.value?.length === 0" class="hint">{{ t.noRecent }}</p>
  </UiPanel>
</template>

<style scoped>
.recent {
  flex: 1;
  min-height: 140px;
}
a {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  padding: 6px 12px;
  border-bottom: 1px solid var(--line);
  outline-offset: -2px;
}
a:hover {
  background: var(--hover);
}
a[aria-current] {
  background: var(--hover);
  box-shadow: inset 2px 0 var(--accent);
}
.offset::before {
  margin: 0 2px 0 -3px;
  color: var(--text-faint);
  font-weight: 400;
  content: '@';
}
p {
  padding: 12px;
}
</style>
