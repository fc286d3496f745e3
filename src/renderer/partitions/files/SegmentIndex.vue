<script setup lang="ts">
import { computed } from 'vue';
import type { SegmentView } from '../../../shared/log-files.ts';
import EmptyState from '../../ui/EmptyState.vue';
import { formatCount, formatTimestamp } from '../../ui/format.ts';
import UiPager from '../../ui/UiPager.vue';
import UiPanel from '../../ui/UiPanel.vue';
import { PAGE_SIZE, usePageStart } from '../../ui/use-page.ts';
import FailureNotice from '../../workbench/FailureNotice.vue';
import { useQuery } from '../../workbench/use-query.ts';
import type { ReplicaName } from './replica.ts';
import { t } from './words.ts';

/** It opens at the entry `found`, which stands out. */
const {
  replica,
  segment,
  index,
  found = -1,
} = defineProps<{
  replica: ReplicaName;
  segment: SegmentView;
  index: 'offset' | 'time';
  found?: number;
}>();

const total = computed(() => (index === 'offset' ? segment.offsetEntries : segment.timeEntries));
const skip = usePageStart(() => total.value, Math.max(0, found - (found % PAGE_SIZE)));
const query = useQuery(
  'listIndexEntries',
  () => ({ ...replica, segment: segment.startOffset, index, skip: skip.value, limit: PAGE_SIZE }),
  () => Math.min(total.value, skip.value + PAGE_SIZE),
);
</script>

<template>
  <UiPanel :title="`${segment.name}.${index === 'offset' ? 'index' : 'timeindex'}`" flush>
    <template #actions><UiPager v-model="skip" :total /></template>
    <FailureNotice v-if="query.failure" :failure="query.failure" />
    <EmptyState v-else-if="total === 0" :title="t.noEntriesTitle">{{ t.noEntries }}</EmptyState>
    <table v-else class="table fixed" :aria-label="t.files[index]" tabindex="0">
      <thead>
        <tr>
          <th
            v-for="title in [t.entry, t.offset, t.relative, index === 'offset' ? t.position : t.newest]"
            :key="title"
            class="number"
          >
            {{ title }}
          </th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="({ offset, value }, at) in query.value"
          :key="at"
          :data-tone="skip + at === found ? 'accent' : undefined"
        >
          <th scope="row" class="number soft">{{ formatCount(skip + at) }}</th>
          <td class="number">{{ formatCount(offset) }}</td>
          <td class="number">{{ formatCount(offset - segment.startOffset) }}</td>
          <td class="number">{{ index === 'offset' ? formatCount(value) : formatTimestamp(value) }}</td>
        </tr>
      </tbody>
    </table>
  </UiPanel>
</template>

<style scoped>
table {
  max-width: 820px;
}
</style>
