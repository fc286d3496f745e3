<script setup lang="ts">
import { ArrowUp, ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from '@lucide/vue';
import { useElementHover, useFocusWithin, useScroll } from '@vueuse/core';
import { computed, ref, shallowRef, useTemplateRef, watchEffect } from 'vue';
import type { Params } from '../../shared/api.ts';
import type { PartitionStatus } from '../../shared/cluster/status.ts';
import type { RecordPage } from '../../shared/records.ts';
import type { Place } from '../partitions/use-place.ts';
import { useDialogs } from '../ui/dialogs.ts';
import EmptyState from '../ui/EmptyState.vue';
import UiButton from '../ui/UiButton.vue';
import { PAGE_SIZE } from '../ui/use-page.ts';
import FailureNotice from '../workbench/FailureNotice.vue';
import { useQuery } from '../workbench/use-query.ts';
import CountText from './CountText.vue';
import JumpField from './JumpField.vue';
import { parseOffset, parseTime } from './parse.ts';
import RecordTable from './RecordTable.vue';
import { useCounts } from './use-counts.ts';
import { useRevision } from './use-revision.ts';
import { t } from './words.ts';

type From = Params<'browseRecords'>['from'];

/** The place is where it starts. For another, mount it anew. */
const { topic, place, partitions } = defineProps<{
  name: string;
  topic: string;
  place: Place;
  partitions: readonly PartitionStatus[];
}>();

const dialogs = useDialogs();
const card = useTemplateRef('card');
const { y: scrollTop } = useScroll(card);
const isPointedAt = useElementHover(card);
const { focused } = useFocusWithin(card);

const from = shallowRef<From>(place.offset ?? 'earliest');
const isNewestFirst = ref(false);
const isFollowing = computed(() => from.value === 'latest');
/** With the newest on top, new records would push down the rows that the user is reading. */
const isHeld = computed(
  () =>
    isNewestFirst.value && (isPointedAt.value || focused.value || scrollTop.value > 0 || !!dialogs.current),
);

const revision = useRevision(() => partitions);
const heldRevision = computed((last?: string) => (isHeld.value && last ? last : revision.value));
const query = useQuery(
  'browseRecords',
  () => ({
    topic,
    partition: place.partition,
    brokerId: place.brokerId,
    from: from.value,
    limit: PAGE_SIZE,
    markers: true,
  }),
  () => heldRevision.value,
);
const page = computed<RecordPage | undefined>((last) => (isHeld.value && last ? last : query.value));

const records = computed(
  () => (isNewestFirst.value ? page.value?.records.toReversed() : page.value?.records) ?? [],
);

const total = useCounts(
  () => new Map([[0, place.partition === undefined ? { topic } : { topic, partition: place.partition }]]),
  () => partitions,
);
const fresh = useCounts(
  () => {
    const ends = isHeld.value && isFollowing.value ? (page.value?.endOffsets ?? []) : [];
    return new Map(
      ends.map((startOffset, index) => [index, { topic, partition: place.partition ?? index, startOffset }]),
    );
  },
  () => (isHeld.value ? partitions : []),
);
const freshCount = computed(() =>
  [...(fresh.value?.values() ?? [])].reduce((sum, each) => sum + each.records + each.unstableOffsets, 0),
);
const replica = computed(() => partitions[0]?.logs.find(({ brokerId }) => brokerId === place.brokerId));

/** A time of day alone is on the day of the records last shown, since a lab's days are not the page's. */
const dayMs = ref(0);
watchEffect(() => (dayMs.value = page.value?.records[0]?.timestampMs ?? dayMs.value));
const readTime = (text: string): number | undefined => parseTime(text, dayMs.value);

function turnTo(next: From, newestFirst = isNewestFirst.value): void {
  from.value = next;
  isNewestFirst.value = newestFirst;
  scrollTop.value = 0;
  // A pointer that rests on the table must not hold back the page that was asked for.
  isPointedAt.value = false;
}

function toggleFollowing(): void {
  turnTo(isFollowing.value && page.value ? { before: page.value.endOffsets } : 'latest', true);
}
</script>

<template>
  <div class="row wrap">
    <div class="row grow status">
      <CountText class="hint truncate" :count="total.value?.get(0)" :failure="total.failure" worded />
      <UiButton
        v-if="isHeld && isFollowing && freshCount > 0"
        small
        variant="primary"
        :icon="ArrowUp"
        @click="turnTo('latest')"
      >
        {{ t.fresh(freshCount) }}
      </UiButton>
      <span v-else-if="isFollowing" class="hint truncate">· {{ isHeld ? t.holding : t.following }}</span>
    </div>
    <JumpField
      :label="t.goToOffset"
      :advice="t.badOffset"
      :parse="parseOffset"
      @jump="turnTo($event, false)"
    />
    <JumpField
      :label="t.goToTime"
      :advice="t.badTime"
      :parse="readTime"
      @jump="turnTo({ timestampMs: $event }, false)"
    />
    <UiButton
      :icon="ChevronFirst"
      :label="t.first"
      :disabled="from === 'earliest'"
      @click="turnTo('earliest', false)"
    />
    <UiButton
      :icon="ChevronLeft"
      :label="t.earlier"
      :disabled="!page?.hasEarlier"
      @click="page && turnTo({ before: page.startOffsets })"
    />
    <UiButton
      :icon="ChevronRight"
      :label="t.later"
      :disabled="!page?.hasLater"
      @click="page && turnTo({ after: page.endOffsets })"
    />
    <UiButton
      :icon="ChevronLast"
      :variant="isFollowing ? 'primary' : 'plain'"
      :aria-pressed="isFollowing"
      @click="toggleFollowing"
    >
      {{ t.follow }}
    </UiButton>
  </div>
  <FailureNotice v-if="query.failure" :failure="query.failure" />
  <EmptyState v-else-if="page?.records.length === 0" :title="t.nothingTitle">
    {{ page.hasEarlier ? t.pastTheEnd : t.nothing }}
  </EmptyState>
  <div v-else-if="page" ref="card" class="card records" @pointermove="isPointedAt = true">
    <RecordTable
      :label="t.recordsOf(name)"
      :topic
      :records
      :with-partition="place.partition === undefined"
      :broker-id="place.brokerId"
      :high-watermark="replica?.highWatermark"
    />
  </div>
</template>

<style scoped>
.status {
  flex-basis: 200px;
}
.card.records {
  flex-shrink: 1;
  min-height: 60px;
  overflow: auto;
}
</style>
