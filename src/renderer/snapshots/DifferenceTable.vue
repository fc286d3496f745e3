<script setup lang="ts">
import type { Input } from '../../shared/api.ts';
import { NODE_STATE_WORDS } from '../../shared/cluster/state-words.ts';
import type { NodeState } from '../../shared/cluster/status.ts';
import type { Difference } from '../../shared/snapshots/diff.ts';
import { language } from '../language.ts';
import UiNotice from '../ui/UiNotice.vue';
import UiPager from '../ui/UiPager.vue';
import { usePage } from '../ui/use-page.ts';
import FailureNotice from '../workbench/FailureNotice.vue';
import { useQuery } from '../workbench/use-query.ts';
import { t } from './words.ts';

const { sides } = defineProps<{ sides: Input<'diffSnapshots'> }>();

const differences = useQuery('diffSnapshots', () => sides);
const page = usePage(() => differences.value ?? []);

const subjectOf = ({ aspect, subject, detail }: Difference): string =>
  [subject, aspect === 'log-end' ? `Broker ${detail}` : detail].filter(Boolean).join(' · ');
const valueOf = ({ aspect }: Difference, value: string | null): string =>
  (aspect === 'broker' && value ? NODE_STATE_WORDS[language.value][value as NodeState] : value) ?? '–';
</script>

<template>
  <FailureNotice v-if="differences.failure" :failure="differences.failure" />
  <UiNotice v-else-if="differences.value?.length === 0" tone="good">{{ t.same }}</UiNotice>
  <div v-else-if="differences.value" class="card clipped">
    <table class="table" :aria-label="t.differences">
      <thead>
        <tr>
          <th v-for="column in [t.what, t.of, t.before, t.after]" :key="column">{{ column }}</th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="(row, index) in page.items"
          :key="index"
          :class="{ continued: page.items[index + 1]?.subject === row.subject }"
        >
          <td>{{ t.aspects[row.aspect] }}</td>
          <td class="mono">{{ subjectOf(row) }}</td>
          <td class="mono soft">{{ valueOf(row, row.before) }}</td>
          <td class="mono">{{ valueOf(row, row.after) }}</td>
        </tr>
      </tbody>
    </table>
    <UiPager v-model="page.start" :total="page.total" class="pinned" />
  </div>
</template>

<style scoped>
.table td {
  height: 26px;
}
/* A rule comes only between subjects, so that each reads as one block. */
.continued td {
  border-bottom-color: transparent;
}
.mono {
  overflow-wrap: anywhere;
  white-space: normal;
}
</style>
