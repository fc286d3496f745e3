<script setup lang="ts">
import { FileSearch, List, Route, Send } from '@lucide/vue';
import { computed, ref } from 'vue';
import { partitionName } from '../../shared/topic-partition.ts';
import { isRemote } from '../connections/remote.ts';
import { openJourney } from '../ledger/journey-link.ts';
import { placeHref } from '../partitions/use-place.ts';
import { formatFromTo } from '../partitions/names.ts';
import ActionError from '../ui/ActionError.vue';
import { choicesIn } from '../ui/choice.ts';
import EmptyState from '../ui/EmptyState.vue';
import { formatBytes, formatTimestamp } from '../ui/format.ts';
import SegmentedControl from '../ui/SegmentedControl.vue';
import UiButton from '../ui/UiButton.vue';
import UiDialog from '../ui/UiDialog.vue';
import UiNotice from '../ui/UiNotice.vue';
import UiPager from '../ui/UiPager.vue';
import { usePage } from '../ui/use-page.ts';
import FailureNotice from '../workbench/FailureNotice.vue';
import { useWorld } from '../workbench/store.ts';
import { useCommands } from '../workbench/use-commands.ts';
import { useQuery } from '../workbench/use-query.ts';
import PayloadPanel from './PayloadPanel.vue';
import RecordBadges from './RecordBadges.vue';
import { t } from './words.ts';

const place = defineProps<{ topic: string; partition: number; offset: number; brokerId?: number }>();
const emit = defineEmits<{ close: [] }>();

const world = useWorld();
const { action, run } = useCommands();
const view = ref<'text' | 'json' | 'hex'>('json');
const whole = ref(false);
const isSent = ref(false);
const found = useQuery('readRecord', () => ({ ...place, whole: whole.value, raw: view.value === 'hex' }));

const isUsersRecord = computed(
  () =>
    !found.value?.record.marker &&
    world.value.cluster.topics.some(({ name, internal }) => name === place.topic && !internal),
);

const facts = computed(() => {
  if (!found.value) return {};
  const { record, batch } = found.value;
  const range = formatFromTo(batch.baseOffset, batch.lastOffset);
  return {
    [t.timestamp]: formatTimestamp(record.timestampMs),
    [t.milliseconds]: record.timestampMs,
    [t.leaderEpoch]: record.leaderEpoch,
    [t.batch]: [range, formatBytes(batch.sizeBytes), ...(batch.codec === 'none' ? [] : [batch.codec])].join(
      ' · ',
    ),
    ...(batch.producerId >= 0 && { [t.producer]: t.producerOf(batch.producerId, batch.producerEpoch) }),
    // Sequences wrap from the largest int32 to 0.
    ...(batch.baseSequence >= 0 && {
      [t.sequence]: (batch.baseSequence + record.offset - batch.baseOffset) % 2 ** 31,
    }),
    ...(record.format && { [t.format]: record.format }),
  };
});

const parts = usePage(() => {
  const record = found.value?.record;
  if (!record) return [];
  return [
    { name: t.key, payload: record.key },
    { name: t.value, payload: record.value },
    ...record.headers.map(({ key, value }) => ({ name: t.header(key), payload: value })),
  ];
});

function show(where: 'records' | 'files'): void {
  location.hash = placeHref(place.topic, where, place);
  emit('close');
}

function showJourney(): void {
  const { topic, partition, offset } = place;
  openJourney({ topic, partition, offset, leaderEpoch: found.value?.record.leaderEpoch });
  emit('close');
}

async function sendAgain(): Promise<void> {
  isSent.value = false;
  isSent.value = await run({ type: 'topic.send-again', ...place });
}
</script>

<template>
  <UiDialog
    :title="t.title(offset, partitionName(place))"
    :description="brokerId === undefined ? undefined : t.onBroker(brokerId)"
    wide
    @close="emit('close')"
  >
    <FailureNotice v-if="found.failure" :failure="found.failure" />
    <EmptyState v-else-if="found.value === null" :title="t.goneTitle">{{ t.gone }}</EmptyState>
    <template v-else-if="found.value">
      <dl class="facts">
        <div v-for="(fact, label) in facts" :key="label">
          <dt class="caption">{{ label }}</dt>
          <dd class="number">{{ fact }}</dd>
        </div>
        <div v-if="found.value.record.fate ?? found.value.record.marker">
          <dt class="caption">{{ t.transaction }}</dt>
          <dd><RecordBadges :of="found.value.record" /></dd>
        </div>
      </dl>
      <div class="row wrap">
        <template v-if="isUsersRecord">
          <UiButton v-if="!isRemote()" small :icon="Route" @click="showJourney">{{ t.journey }}</UiButton>
          <UiButton small :icon="Send" :aria-busy="action.busy" @click="action.busy || sendAgain()">{{
            t.sendAgain
          }}</UiButton>
        </template>
        <UiButton small :icon="List" @click="show('records')">{{ t.inBrowser }}</UiButton>
        <UiButton v-if="!isRemote()" small :icon="FileSearch" @click="show('files')">{{
          t.inFiles
        }}</UiButton>
        <SegmentedControl v-model="view" class="push" :label="t.showAs" :choices="choicesIn(t.views)" />
      </div>
      <ActionError :action />
      <UiNotice v-if="isSent" tone="good" role="status">{{ t.sent }}</UiNotice>
      <PayloadPanel
        v-for="(part, index) in parts.items"
        :key="index"
        v-bind="part"
        :view
        :is-decoded="found.value.record.format !== undefined"
        :expand="whole ? undefined : () => (whole = true)"
      />
      <UiPager v-model="parts.start" :total="parts.total" />
    </template>
  </UiDialog>
</template>

<style scoped>
.facts {
  display: grid;
  grid-template-columns: repeat(4, auto);
  gap: 8px 24px;
}
</style>
