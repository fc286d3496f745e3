<script setup lang="ts">
import { computed, ref } from 'vue';
import type { ResetGoal, ResetRow } from '../../shared/groups/commands.ts';
import { partitionName } from '../../shared/topic-partition.ts';
import { useTopicNames } from '../topics/use-topic-names.ts';
import { choicesIn, choicesOf } from '../ui/choice.ts';
import { formatCount, formatTimestampToSecond } from '../ui/format.ts';
import NumberField from '../ui/NumberField.vue';
import SegmentedField from '../ui/SegmentedField.vue';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';
import UiDialog from '../ui/UiDialog.vue';
import UiNotice from '../ui/UiNotice.vue';
import UiPager from '../ui/UiPager.vue';
import { usePage } from '../ui/use-page.ts';
import { useWorkbench, useWorld, wordFailure } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import { t } from './words.ts';

const { group } = defineProps<{ group: string }>();

const workbench = useWorkbench();
const world = useWorld();
const topicNames = useTopicNames();
const status = computed(() => world.value.groups.find(({ groupId }) => groupId === group));

const topic = ref(
  status.value?.offsets.length ? undefined : (status.value?.lag[0]?.topic ?? topicNames.value[0]),
);
const kind = ref<keyof typeof t.goals>('earliest');
const offset = ref<number | undefined>(0);
const shift = ref<number | undefined>(-1);
const time = ref(formatTimestampToSecond(world.value.clock.wallMs).replace(' ', 'T'));

const to = computed((): ResetGoal => {
  if (kind.value === 'offset') return { offset: offset.value ?? 0 };
  if (kind.value === 'shift') return { shift: shift.value ?? 0 };
  return kind.value === 'time' ? { timeMs: new Date(time.value).getTime() || 0 } : kind.value;
});
const reset = computed(() => ({ group, topic: topic.value, to: to.value }));
const preview = useQuery(
  'previewReset',
  () => reset.value,
  () => status.value?.lag.map(({ committed, highWatermark }) => `${committed}/${highWatermark}`).join(),
);
const page = usePage(() => preview.value ?? []);

function effectOf({ committed, offset, wanted }: ResetRow): string {
  const moved = offset - (committed ?? offset);
  const still = committed === null ? t.firstCommit : t.unchanged;
  const effect = moved < 0 ? t.again(-moved) : moved > 0 ? t.skips(moved) : still;
  return wanted === offset ? effect : `${effect} · ${t.clamped(wanted)}`;
}
</script>

<template>
  <UiDialog
    :title="t.resetTitle(group)"
    :submit="() => workbench.run({ type: 'group.reset', ...reset })"
    :submit-label="t.reset"
    wide
  >
    <UiNotice v-if="status?.members.length" tone="warn">{{ t.active(status.members.length) }}</UiNotice>
    <SelectField
      v-model="topic"
      :label="t.topic"
      :choices="[{ value: undefined, label: t.allTopics }, ...choicesOf(topicNames)]"
    />
    <div class="columns">
      <SegmentedField v-model="kind" :label="t.resetTo" :choices="choicesIn(t.goals)" />
      <NumberField v-if="kind === 'offset'" v-model="offset" :label="t.offset" />
      <NumberField
        v-else-if="kind === 'shift'"
        v-model="shift"
        :label="t.shift"
        :hint="t.shiftHint"
        :min="-Number.MAX_SAFE_INTEGER"
      />
      <TextField
        v-else-if="kind === 'time'"
        v-model="time"
        :label="t.time"
        :hint="t.timeHint"
        type="datetime-local"
        step="1"
        required
      />
    </div>
    <UiNotice v-if="preview.failure">{{ wordFailure(preview.failure) }}</UiNotice>
    <div v-else class="card preview" tabindex="0" role="group" :aria-label="t.preview">
      <table class="table">
        <thead>
          <tr>
            <th>{{ t.partition }}</th>
            <th class="number">{{ t.columns.committed }}</th>
            <th class="number">{{ t.newOffset }}</th>
            <th class="number">{{ t.columns.highWatermark }}</th>
            <th>{{ t.effect }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="row in page.items" :key="partitionName(row)">
            <th scope="row" class="filling truncate">{{ partitionName(row) }}</th>
            <td class="number">{{ formatCount(row.committed) }}</td>
            <td class="number">
              <strong>{{ formatCount(row.offset) }}</strong>
            </td>
            <td class="number">{{ formatCount(row.endOffset) }}</td>
            <td class="soft">{{ effectOf(row) }}</td>
          </tr>
        </tbody>
      </table>
    </div>
    <UiPager v-model="page.start" :total="page.total" />
  </UiDialog>
</template>

<style scoped>
.preview {
  max-height: 240px;
  overflow: auto;
}
</style>
