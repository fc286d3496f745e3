<script setup lang="ts">
import { CheckCheck } from '@lucide/vue';
import { computed, watch } from 'vue';
import EmptyState from '../ui/EmptyState.vue';
import SegmentedControl from '../ui/SegmentedControl.vue';
import UiButton from '../ui/UiButton.vue';
import UiPage from '../ui/UiPage.vue';
import { useWorld } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import MetadataTree from './MetadataTree.vue';
import NodeDetail from './NodeDetail.vue';
import { countChanges, rowsOf } from './rows.ts';
import { useMetadata } from './store.ts';
import { metadataTree } from './tree.ts';
import { t } from './words.ts';

const world = useWorld();
const metadata = useMetadata();
const view = useQuery(
  'describeController',
  () => ({}),
  () => Math.floor(world.value.clock.nowMs / 100),
);

const tree = computed(() => view.value && metadataTree(world.value.cluster, world.value.groups, view.value));
watch(tree, (first) => (metadata.seen ??= first));

const changeCount = computed(() =>
  tree.value && metadata.seen ? countChanges(tree.value, metadata.seen) : 0,
);
const rows = computed(() => (tree.value && metadata.seen ? rowsOf(tree.value, metadata.seen, metadata) : []));
const selected = computed(() => rows.value.find(({ key }) => key === metadata.selectedKey) ?? rows.value[0]);
const filters = computed(() => [
  { value: false, label: t.everything },
  { value: true, label: t.changes },
]);
</script>

<template>
  <UiPage :title="t.title">
    <template #summary>
      <span v-if="view.value" class="hint number truncate"
        >{{ t.offset(view.value.offset) }} · {{ t.below(changeCount) }}</span
      >
    </template>
    <template #actions>
      <SegmentedControl v-model="metadata.onlyChanges" :label="t.show" :choices="filters" />
      <UiButton :icon="CheckCheck" @click="metadata.seen = tree">{{ t.markSeen }}</UiButton>
    </template>
    <div v-if="selected" class="panes">
      <MetadataTree class="card" :rows :selected />
      <NodeDetail :row="selected" />
    </div>
    <EmptyState v-else-if="tree" :title="t.nothingChanged" :icon="CheckCheck">{{
      t.nothingChangedHint
    }}</EmptyState>
  </UiPage>
</template>

<style scoped>
.panes {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(260px, 32%, 440px);
  gap: 12px;
  height: 100cqh;
}
</style>
