<script setup lang="ts">
import { ChevronLeft, ChevronRight } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { SegmentView } from '../../../shared/log-files.ts';
import EmptyState from '../../ui/EmptyState.vue';
import UiButton from '../../ui/UiButton.vue';
import UiPanel from '../../ui/UiPanel.vue';
import { PAGE_SIZE } from '../../ui/use-page.ts';
import FailureNotice from '../../workbench/FailureNotice.vue';
import { useQuery } from '../../workbench/use-query.ts';
import BatchTable from './BatchTable.vue';
import type { ReplicaName } from './replica.ts';
import { t } from './words.ts';

const { replica, segment, startOffset } = defineProps<{
  replica: ReplicaName;
  segment: SegmentView;
  startOffset: number;
  sought?: number;
}>();

/** Where each page so far began. A file cannot be read backwards, so going back retraces them. */
const trail = ref([...new Set([segment.startOffset, startOffset])]);
const query = useQuery(
  'listBatches',
  () => ({ ...replica, offset: trail.value.at(-1) ?? 0, limit: PAGE_SIZE }),
  () => segment.sizeBytes,
);
const nextOffset = computed(() => query.value?.nextOffset);

/** A second click can come before the page has turned. */
function goOn(): void {
  if (nextOffset.value && nextOffset.value !== trail.value.at(-1)) trail.value.push(nextOffset.value);
}
</script>

<template>
  <UiPanel :title="`${segment.name}.log`" flush>
    <template #actions>
      <template v-if="trail.length > 1 || nextOffset">
        <UiButton
          small
          :icon="ChevronLeft"
          :label="t.earlierBatches"
          :disabled="trail.length === 1"
          @click="trail.pop()"
        />
        <UiButton small :icon="ChevronRight" :label="t.laterBatches" :disabled="!nextOffset" @click="goOn" />
      </template>
    </template>
    <FailureNotice v-if="query.failure" :failure="query.failure" />
    <EmptyState v-else-if="query.value?.batches.length === 0" :title="t.noBatches" />
    <BatchTable v-else-if="query.value" :replica :batches="query.value.batches" :sought />
  </UiPanel>
</template>
