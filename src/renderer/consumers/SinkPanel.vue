<script setup lang="ts">
import { Database, Unplug } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { SinkStatus } from '../../shared/actors/sink.ts';
import { partitionName } from '../../shared/topic-partition.ts';
import { isRemote } from '../connections/remote.ts';
import ActionError from '../ui/ActionError.vue';
import { choicesIn } from '../ui/choice.ts';
import EmptyState from '../ui/EmptyState.vue';
import { formatCount } from '../ui/format.ts';
import SegmentedControl from '../ui/SegmentedControl.vue';
import UiButton from '../ui/UiButton.vue';
import UiMenu from '../ui/UiMenu.vue';
import UiNotice from '../ui/UiNotice.vue';
import UiPanel from '../ui/UiPanel.vue';
import UiStats, { type Stat } from '../ui/UiStats.vue';
import { useCommands } from '../workbench/use-commands.ts';
import { sinkMenu } from './sink-menu.ts';
import { t } from './sink-words.ts';
import SinkTable from './SinkTable.vue';

const { sink } = defineProps<{ sink: SinkStatus }>();

const { action, run } = useCommands();

const view = ref<'rows' | 'writes'>('rows');
const stats = computed<Stat[]>(() => [
  { label: t.rows, value: sink.rowCount },
  { label: t.repeats, value: sink.repeatCount, meaning: t.repeatsMeaning, tone: 'warn' },
  { label: t.absorbed, value: sink.absorbedCount, meaning: t.absorbedMeaning, tone: 'good' },
  { label: t.refused, value: sink.refusedCount, meaning: t.refusedMeaning, tone: 'bad' },
]);
const offsets = computed(() =>
  t.storedOffsets(
    sink.offsets.map((each) => `${partitionName(each)} → ${formatCount(each.offset)}`).join(', '),
  ),
);
</script>

<template>
  <UiPanel :title="t.sink" flush>
    <template #actions>
      <UiButton
        v-if="!isRemote()"
        small
        :icon="sink.isDown ? Database : Unplug"
        @click="run({ type: sink.isDown ? 'sink.up' : 'sink.down', group: sink.group })"
      >
        {{ sink.isDown ? t.bringBack : t.takeDown }}
      </UiButton>
      <UiMenu :label="t.actions" :items="() => sinkMenu(sink, run)" />
    </template>
    <div class="stack summary">
      <ActionError :action />
      <UiNotice v-if="sink.isDown" tone="bad" :icon="Unplug" role="alert">{{ t.down }}</UiNotice>
      <UiNotice v-else-if="sink.downAfterWrites" tone="warn">{{
        t.downAfter(sink.downAfterWrites)
      }}</UiNotice>
      <UiStats :stats />
      <p v-if="sink.offsets.length > 0" class="hint truncate" :title="offsets">{{ offsets }}</p>
      <SegmentedControl
        v-if="sink.writeCount > sink.rowCount"
        v-model="view"
        :label="t.view"
        :choices="choicesIn({ rows: t.rows, writes: t.allWrites })"
      />
    </div>
    <EmptyState v-if="sink.writeCount === 0" :title="t.empty">{{ t.emptyHint }}</EmptyState>
    <SinkTable v-else :key="view" :sink :view />
  </UiPanel>
</template>

<style scoped>
.summary {
  gap: 8px;
  padding: 10px 12px;
  border-bottom: 1px solid var(--line);
}
</style>
