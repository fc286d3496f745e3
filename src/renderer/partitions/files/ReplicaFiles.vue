<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import type { PartitionStatus } from '../../../shared/cluster/status.ts';
import type { OffsetWalk } from '../../../shared/log-files.ts';
import { useRevision } from '../../records/use-revision.ts';
import { choicesIn } from '../../ui/choice.ts';
import SegmentedControl from '../../ui/SegmentedControl.vue';
import UiPager from '../../ui/UiPager.vue';
import UiPanel from '../../ui/UiPanel.vue';
import { PAGE_SIZE } from '../../ui/use-page.ts';
import FailureNotice from '../../workbench/FailureNotice.vue';
import { useQuery } from '../../workbench/use-query.ts';
import type { ReplicaName } from './replica.ts';
import SegmentBatches from './SegmentBatches.vue';
import SegmentIndex from './SegmentIndex.vue';
import SegmentTable from './SegmentTable.vue';
import { t } from './words.ts';

/** With a walk, it opens where that ended. */
const { replica, status, walk } = defineProps<{
  replica: ReplicaName;
  status: PartitionStatus;
  walk?: OffsetWalk;
}>();

const foundBy = (probes: OffsetWalk['indexProbes'] = []): number | undefined =>
  probes.findLast(({ passed }) => passed)?.index;
const foundSegment = foundBy(walk?.segmentProbes) ?? 0;
const skip = ref(foundSegment - (foundSegment % PAGE_SIZE));
const revision = useRevision(() => [status]);
const query = useQuery(
  'listSegments',
  () => ({ ...replica, skip: skip.value, limit: PAGE_SIZE }),
  () => revision.value,
);
// Retention can take the page away.
watch(
  () => query.value,
  (page) => page?.segments.length === 0 && (skip.value = 0),
);

const chosenName = ref(walk?.segment.name);
const segment = computed(
  () => query.value?.segments.find(({ name }) => name === chosenName.value) ?? query.value?.segments[0],
);
const walked = computed(() => (walk?.segment.name === segment.value?.name ? walk : undefined));
const file = ref<'log' | 'offset' | 'time'>('log');
</script>

<template>
  <FailureNotice v-if="query.failure" :failure="query.failure" />
  <template v-else-if="query.value && segment">
    <UiPanel class="segment-list" :title="t.segments" :note="`${query.value.folder}/`" flush>
      <template #actions><UiPager v-model="skip" :total="query.value.total" /></template>
      <SegmentTable
        :segments="query.value.segments"
        :ends-with-active="skip + PAGE_SIZE >= query.value.total"
        :chosen="segment.name"
        @choose="chosenName = $event.name"
      />
    </UiPanel>
    <div class="row">
      <SegmentedControl v-model="file" :label="t.fileOfSegment" :choices="choicesIn(t.files)" />
    </div>
    <SegmentBatches
      v-if="file === 'log'"
      :key="`${query.value.brokerId} ${segment.name}`"
      class="contents"
      :replica
      :segment
      :start-offset="walked?.scanned[0]?.lastOffset ?? segment.startOffset"
      :sought="walked?.offset"
    />
    <SegmentIndex
      v-else
      :key="`${query.value.brokerId} ${segment.name} ${file}`"
      class="contents"
      :replica
      :segment
      :index="file"
      :found="file === 'offset' ? foundBy(walked?.indexProbes) : undefined"
    />
  </template>
</template>

<style scoped>
.segment-list {
  max-height: max(200px, 30cqh);
}
.card.contents {
  flex-shrink: 1;
  min-height: 240px;
}
</style>
