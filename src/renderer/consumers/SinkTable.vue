<script setup lang="ts">
import { CopyCheck, CopyPlus, Replace } from '@lucide/vue';
import { computed, type Component } from 'vue';
import { MAX_SINK_WRITES, type SinkRow, type SinkStatus } from '../../shared/actors/sink.ts';
import { isRemote } from '../connections/remote.ts';
import { useClock } from '../groups/use-clock.ts';
import { journeyHref } from '../ledger/journey-link.ts';
import { recordHref } from '../partitions/use-place.ts';
import PayloadText from '../records/PayloadText.vue';
import { formatCount } from '../ui/format.ts';
import type { Tone } from '../ui/tone.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiPager from '../ui/UiPager.vue';
import { PAGE_SIZE, usePageStart } from '../ui/use-page.ts';
import { useQuery } from '../workbench/use-query.ts';
import { t } from './sink-words.ts';

/** It is mounted afresh for another view. */
const { sink, view } = defineProps<{ sink: SinkStatus; view: 'rows' | 'writes' }>();

const clock = useClock();
const total = computed(() => Math.min(view === 'rows' ? sink.rowCount : sink.writeCount, MAX_SINK_WRITES));
const skip = usePageStart(() => total.value);
const rows = useQuery(
  view === 'rows' ? 'listSinkRows' : 'listSinkWrites',
  () => ({ group: sink.group, skip: skip.value, limit: PAGE_SIZE }),
  () => sink.writeCount,
);
const hasKeys = computed(() => rows.value?.some(({ key }) => key));

function remarkOn({ effect, repeat }: SinkRow): { text: string; tone: Tone; icon: Component } | undefined {
  if (repeat)
    return effect === 'inserted'
      ? { text: t.duplicate, tone: 'warn', icon: CopyPlus }
      : { text: t.absorbed, tone: 'good', icon: CopyCheck };
  return effect === 'inserted' || view === 'rows'
    ? undefined
    : { text: t[effect], tone: 'neutral', icon: Replace };
}
const marked = computed(() => rows.value?.map((row) => ({ row, remark: remarkOn(row) })));
</script>

<template>
  <table class="table fixed" :aria-label="t.table">
    <thead>
      <tr>
        <th class="number partition" :title="t.partition">{{ t.partitionShort }}</th>
        <th class="number offset">{{ t.offset }}</th>
        <th v-if="hasKeys" class="key">{{ t.key }}</th>
        <th class="truncate">{{ t.value }}</th>
      </tr>
    </thead>
    <tbody>
      <tr
        v-for="{ row, remark } in marked"
        :key="row.id"
        :data-tone="remark?.tone === 'warn' ? 'warn' : undefined"
        :title="t.origin(row.topic, row.consumer, clock.format(row.processedAtMs))"
      >
        <td class="number soft">{{ row.partition }}</td>
        <th scope="row" class="number">
          <a class="link" :href="isRemote() ? recordHref(row) : journeyHref(row)">{{
            formatCount(row.offset)
          }}</a>
        </th>
        <td v-if="hasKeys">
          <div class="row"><PayloadText :payload="row.key" class="grow" /></div>
        </td>
        <td>
          <div class="row value">
            <PayloadText :payload="row.value" class="grow" />
            <UiBadge v-if="remark" :tone="remark.tone" :icon="remark.icon" :title="remark.text"
              ><span class="remark">{{ remark.text }}</span></UiBadge
            >
          </div>
        </td>
      </tr>
    </tbody>
  </table>
  <UiPager v-model="skip" class="pinned" :total />
</template>

<style scoped>
.partition {
  width: 38px;
}
.offset {
  width: 56px;
}
.key {
  width: 30%;
}
.table :is(td, th) {
  height: 28px;
  padding: 0 4px 0 8px;
}
.table :is(td, th):last-child {
  padding-right: 12px;
}
.link {
  font-weight: 400;
}
.value {
  position: relative;
  overflow: hidden;
  gap: 4px;
  container-type: inline-size;
}
/* In a narrow table the value matters more, and the icon stands for the word. */
@container (width < 200px) {
  .remark {
    position: absolute;
    clip-path: inset(50%);
  }
}
</style>
