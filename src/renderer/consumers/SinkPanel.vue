<script setup lang="ts">
import { Copy } from '@lucide/vue';
import { computed, ref } from 'vue';
import { MAX_SINK_WRITES } from '../../shared/actors/sink.ts';
import { useLedger } from '../ledger/store.ts';
import PayloadText from '../records/PayloadText.vue';
import { useDialogs } from '../ui/dialogs.ts';
import EmptyState from '../ui/EmptyState.vue';
import { formatCount, formatTime, plural } from '../ui/format.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiButton from '../ui/UiButton.vue';
import UiPager from '../ui/UiPager.vue';
import UiPanel from '../ui/UiPanel.vue';
import { PAGE_SIZE } from '../ui/use-page.ts';
import { useWorkbench } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import type { GroupView } from './store.ts';

const { group } = defineProps<{ group: GroupView }>();

const workbench = useWorkbench();
const dialogs = useDialogs();
const ledger = useLedger();

const count = computed(() => group.sink?.rowCount ?? 0);
const hasFindings = computed(() =>
  ledger.findings?.some(({ subject }) => subject.type === 'group' && subject.name === group.name),
);
const skip = ref(0);
const rows = useQuery(
  'listSinkRows',
  () => ({ group: group.name, skip: skip.value, limit: PAGE_SIZE }),
  () => count.value,
);

function clear(): void {
  dialogs.confirm({
    title: `Clear the sink of ${group.name}?`,
    description:
      "Its rows are deleted, with the ledger's findings about what this group processed. Its offsets stay.",
    submitLabel: 'Clear',
    submit: async () => {
      await workbench.run({ type: 'sink.clear', group: group.name });
      skip.value = 0;
    },
  });
}
</script>

<template>
  <UiPanel
    title="Sink"
    :note="`${plural(count, 'row')}, ${formatCount(group.sink?.repeatCount ?? 0)} duplicated`"
    flush
  >
    <template #actions
      ><UiButton v-if="count > 0 || hasFindings" variant="quiet" small @click="clear"
        >Clear…</UiButton
      ></template
    >
    <EmptyState v-if="count === 0" title="Nothing processed yet">
      The sink stands for your database. It gains a row each time the group finishes a record.
    </EmptyState>
    <table v-else class="table fixed" aria-label="Sink rows">
      <thead>
        <tr>
          <th class="number partition" title="Partition">Part.</th>
          <th class="number offset">Offset</th>
          <th>Value, newest first</th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="row in rows.value"
          :key="row.id"
          :data-tone="row.repeat ? 'warn' : undefined"
          :title="`${row.topic}, by ${row.consumer} at ${formatTime(row.processedAtMs)}`"
        >
          <td class="number soft">{{ row.partition }}</td>
          <th scope="row" class="number">{{ formatCount(row.offset) }}</th>
          <td>
            <div class="row">
              <PayloadText :payload="row.value" class="grow" />
              <UiBadge v-if="row.repeat" tone="warn" :icon="Copy">Duplicate</UiBadge>
            </div>
          </td>
        </tr>
      </tbody>
    </table>
    <UiPager v-model="skip" class="pinned" :total="Math.min(count, MAX_SINK_WRITES)" />
  </UiPanel>
</template>

<style scoped>
.partition {
  width: 60px;
}
.offset {
  width: 80px;
}
.table :is(td, th) {
  height: 28px;
}
</style>
