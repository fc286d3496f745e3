<script setup lang="ts">
import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from '@lucide/vue';
import { computed, ref, watch } from 'vue';
import { logStartOf } from '../../shared/cluster/log-start.ts';
import type { TopicStatus } from '../../shared/cluster/status.ts';
import { useRoute } from '../shell/route.ts';
import EmptyState from '../ui/EmptyState.vue';
import { formatCount } from '../ui/format.ts';
import SegmentedControl from '../ui/SegmentedControl.vue';
import UiButton from '../ui/UiButton.vue';
import UiNotice from '../ui/UiNotice.vue';
import { PAGE_SIZE } from '../ui/use-page.ts';
import { useQuery } from '../workbench/use-query.ts';
import RecordTable from './RecordTable.vue';

const MAX_SEGMENTS = 8;

const { topic } = defineProps<{ topic: TopicStatus }>();

const route = useRoute();
const partition = computed({
  get: () => topic.partitions[Number(route.path[2])]?.partition ?? 0,
  set: (chosen) => route.go('topics', topic.name, 'records', chosen),
});
const status = computed(() => topic.partitions[partition.value]);

/** A page stays put while the log grows, unless it is `latest`, which follows the end. */
const from = ref<number | 'earliest' | 'latest'>('earliest');
watch(
  () => route.path,
  ([, , , offset]) => (from.value = Number(offset) || 'earliest'),
  { immediate: true },
);

const full = ref(false);
const page = useQuery(
  'browseRecords',
  () => ({ topic: topic.name, partition: partition.value, from: from.value, limit: PAGE_SIZE }),
  () => {
    const { value } = status;
    const end = full.value && from.value !== 'latest' ? 'beyond' : value?.highWatermark;
    return value && `${value.leaderEpoch} ${logStartOf(value)} ${end}`;
  },
);
watch(
  () => page.value,
  (answer) => (full.value = answer?.records.length === PAGE_SIZE),
);

const first = computed(() => page.value?.records[0]?.offset ?? 0);
const hasEarlier = computed(() => from.value !== 'earliest' && page.value?.hasEarlier);
const hasLater = computed(
  () => from.value !== 'latest' && (page.value?.endOffsets[0] ?? 0) < (status.value?.highWatermark ?? 0),
);

function earlier(): void {
  // Counted from the page's own start, so that it also crosses a gap that compaction left.
  from.value = Math.max(
    0,
    Math.min(first.value, typeof from.value === 'number' ? from.value : Infinity) - PAGE_SIZE,
  );
}

function seek(event: Event): void {
  const { valueAsNumber } = event.target as HTMLInputElement;
  from.value = valueAsNumber > 0 ? Math.floor(valueAsNumber) : 'earliest';
}
</script>

<template>
  <div class="row wrap">
    <span class="hint">Partition</span>
    <SegmentedControl
      v-if="topic.partitions.length <= MAX_SEGMENTS"
      v-model="partition"
      label="Partition"
      :choices="topic.partitions.map((each) => ({ value: each.partition, label: String(each.partition) }))"
    />
    <input
      v-else
      v-model.lazy="partition"
      class="input number short"
      type="number"
      min="0"
      :max="topic.partitions.length - 1"
      aria-label="Partition"
    />
    <span v-if="status" class="hint number">
      Log start {{ formatCount(logStartOf(status)) }} · high watermark {{ formatCount(status.highWatermark) }}
    </span>
    <input
      class="input number short push"
      type="number"
      min="0"
      aria-label="Go to offset"
      placeholder="Go to offset"
      @change="seek"
    />
    <UiButton
      :icon="ChevronFirst"
      label="First page"
      :disabled="from === 'earliest'"
      @click="from = 'earliest'"
    />
    <UiButton :icon="ChevronLeft" label="Previous page" :disabled="!hasEarlier" @click="earlier" />
    <UiButton
      :icon="ChevronRight"
      label="Next page"
      :disabled="!hasLater"
      @click="from = page.value?.endOffsets[0] ?? 0"
    />
    <UiButton
      :icon="ChevronLast"
      :variant="from === 'latest' ? 'primary' : 'plain'"
      :aria-pressed="from === 'latest'"
      @click="from = from === 'latest' ? first : 'latest'"
    >
      Follow
    </UiButton>
  </div>
  <UiNotice v-if="page.failure" tone="bad" role="alert">{{ page.failure.message }}</UiNotice>
  <EmptyState v-else-if="page.value?.records.length === 0" title="No records here">
    Records show once every in-sync replica has them. Produce some, or look in another partition.
  </EmptyState>
  <div v-else-if="page.value" class="card records">
    <RecordTable
      :partition-name="`${topic.name}-${partition}`"
      :records="from === 'latest' ? page.value.records.toReversed() : page.value.records"
    />
  </div>
</template>

<style scoped>
.short {
  width: 124px;
}
.card.records {
  flex-shrink: 1;
  min-height: 60px;
  overflow: auto;
}
</style>
