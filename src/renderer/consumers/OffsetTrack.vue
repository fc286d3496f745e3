<script setup lang="ts">
import { computed } from 'vue';
import type { OffsetRange } from '../../shared/events/cluster.ts';
import { useLedger } from '../ledger/store.ts';
import { VERDICT_LOOKS, wordRanges } from '../ledger/verdicts.ts';
import { hrefOf } from '../shell/route.ts';
import { formatCount, plural } from '../ui/format.ts';
import type { Tone } from '../ui/tone.ts';
import UiNotice from '../ui/UiNotice.vue';
import type { Position } from './positions.ts';
import { remarksOn } from './remarks.ts';

/** Up to this many offsets are drawn one by one, while their numbers fit. */
const MAX_CELLS = 24;

const { group, position, outside } = defineProps<{
  group: string;
  position: Position;
  /** Of an outside consumer, only the commits can be seen. */
  outside: boolean;
}>();

const ledger = useLedger();

const lanes = computed(() => [
  ...(outside
    ? []
    : [
        { label: 'Fetched', offset: position.fetched },
        { label: 'Processed', offset: position.processed },
      ]),
  { label: 'Committed', offset: position.committed },
]);
const end = computed(() => Math.max(position.highWatermark, ...lanes.value.map(({ offset }) => offset ?? 0)));
const start = computed(() =>
  Math.max(0, Math.min(end.value - MAX_CELLS, ...lanes.value.map(({ offset }) => offset ?? Infinity))),
);
const span = computed(() => end.value - start.value);
const share = (offset: number): string => `${(100 * (offset - start.value)) / Math.max(span.value, 1)}%`;

const findings = computed(() =>
  (ledger.findings ?? []).filter(
    ({ subject, topicId, partition }) =>
      subject.type === 'group' &&
      subject.name === group &&
      topicId === position.topicId &&
      partition === position.partition,
  ),
);
const cells = computed(() =>
  Array.from({ length: span.value <= MAX_CELLS && end.value <= 1000 ? span.value : 0 }, (_, index) => {
    const offset = start.value + index;
    const found = findings.value.find(({ ranges }) =>
      ranges.some(({ startOffset, endOffset }) => startOffset <= offset && offset < endOffset),
    );
    return { offset, looks: found && VERDICT_LOOKS[found.verdict] };
  }),
);

/** The stretches of a lane that are drawn as missing: work that a commit has passed, and the reverse. */
function holesIn(label: string): (OffsetRange & { tone: Tone })[] {
  if (label === 'Fetched') return [];
  const verdict = label === 'Processed' ? 'skipped' : 'duplicated';
  const past = findings.value.filter((finding) => verdict === 'skipped' && finding.verdict === verdict);
  return [
    ...past.flatMap(({ ranges }) => ranges),
    ...position.stakes.filter((stake) => stake.verdict === verdict),
  ]
    .filter(({ endOffset }) => endOffset > start.value)
    .map(({ startOffset, endOffset }) => ({
      startOffset: Math.max(startOffset, start.value),
      endOffset,
      tone: VERDICT_LOOKS[verdict].tone,
    }));
}
</script>

<template>
  <div class="track">
    <span class="hint">Log</span>
    <ol v-if="cells.length > 0" class="cells number" aria-label="Offsets in the log">
      <li v-for="{ offset, looks } in cells" :key="offset" :data-tone="looks?.tone" :title="looks?.title">
        <component :is="looks.icon" v-if="looks && span <= 12" />{{ offset }}
      </li>
    </ol>
    <div v-else class="cells whole number">
      {{ span > 0 ? wordRanges([{ startOffset: start, endOffset: end }]) : 'empty' }}
    </div>
    <span class="number soft value">{{ formatCount(position.highWatermark) }}</span>

    <template v-for="{ label, offset } in lanes" :key="label">
      <span class="hint" aria-hidden="true">{{ label }}</span>
      <div class="lane">
        <div
          v-if="offset !== null"
          class="bar"
          :class="label.toLowerCase()"
          :style="{ width: share(offset) }"
        />
        <div
          v-for="hole in holesIn(label)"
          :key="hole.startOffset"
          class="hole"
          :data-tone="hole.tone"
          :style="{ left: share(hole.startOffset), right: `calc(100% - ${share(hole.endOffset)})` }"
        />
      </div>
      <output class="number value" :aria-label="label" aria-live="off">{{ formatCount(offset) }}</output>
    </template>

    <p
      v-for="{ text, tone } in outside ? [] : remarksOn(position)"
      :key="tone"
      class="remark"
      :class="tone ? 'toned' : 'faint'"
      :data-tone="tone"
    >
      {{ text }}
    </p>
    <UiNotice
      v-for="finding in findings.slice(0, 2)"
      :key="finding.id"
      class="remark"
      :tone="VERDICT_LOOKS[finding.verdict].tone"
      :icon="VERDICT_LOOKS[finding.verdict].icon"
    >
      <strong
        >{{ plural(finding.count, 'record') }}
        {{ VERDICT_LOOKS[finding.verdict].title.toLowerCase() }}</strong
      >:
      {{ wordRanges(finding.ranges) }}
      <template #action
        ><a class="link" :href="hrefOf('ledger', finding.verdict, finding.id)">See why</a></template
      >
    </UiNotice>
  </div>
</template>

<style scoped>
.track {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) minmax(24px, auto);
  align-items: center;
  gap: 4px 12px;
  padding: 12px;
  font-size: var(--size-small);
}
.cells {
  display: flex;
  gap: 2px;
  height: 26px;
  margin-bottom: 2px;
}
.cells li,
.whole {
  display: flex;
  flex: 1;
  align-items: center;
  justify-content: center;
  gap: 4px;
  min-width: 0;
  border-radius: var(--radius-small);
  background: var(--tone-wash, var(--hover));
  box-shadow: inset 0 0 0 1px var(--tone-line, var(--line));
  color: var(--tone, var(--text-soft));
  font-size: var(--size-tiny);
}
.cells .lucide {
  width: 11px;
}
.lane {
  position: relative;
  height: 10px;
  overflow: hidden;
  border-radius: 3px;
  background: var(--hover);
}
.bar {
  min-width: 2px;
  height: 100%;
  background: var(--line-strong);
  transition: width 120ms linear;
}
.processed {
  background: color-mix(in srgb, var(--good) 75%, var(--surface));
}
.committed {
  background: var(--accent-fill);
}
.hole {
  position: absolute;
  inset-block: 0;
  background: repeating-linear-gradient(135deg, var(--tone-line) 0 3px, transparent 3px 6px) var(--surface);
}
.value {
  text-align: right;
}
output {
  font-weight: 600;
}
.remark {
  grid-column: 1 / -1;
  margin-top: 2px;
}
</style>
