<script setup lang="ts">
import { computed } from 'vue';
import { formatCount } from '../ui/format.ts';
import type { Tone } from '../ui/tone.ts';
import type { Axis } from './axis.ts';
import type { GroupMarks } from './marks.ts';
import { t } from './words.ts';

const { marks, axis } = defineProps<{ marks: GroupMarks; axis: Axis }>();

const isLate = (offset: number): boolean =>
  axis.lineAt(offset) > axis.columns.length / 2 + 1 && axis.lineAt(offset) > 5;

const lanes = computed(() =>
  (marks.isOutside ? (['committed'] as const) : (['fetched', 'processed', 'committed'] as const)).map(
    (name) => {
      const offset = marks[name];
      return { name, offset, line: offset === null ? 1 : axis.lineAt(offset), isLate: isLate(offset ?? 0) };
    },
  ),
);

const gaps = computed(() =>
  marks.stakes.map((stake) => {
    const skips = stake.verdict === 'skipped';
    const tone: Tone = skips ? 'bad' : 'warn';
    const [from, to] = [axis.lineAt(stake.startOffset), axis.lineAt(stake.endOffset)];
    return {
      tone,
      span: `${from} / ${to}`,
      isLate: isLate(stake.endOffset),
      label: skips || marks.isBeingRead ? t.gap[stake.verdict] : t.gap.restart,
      remark: skips ? t.skips(stake) : t.repeats(stake, marks.isBeingRead),
    };
  }),
);
</script>

<template>
  <div>
    <div class="lanes" :style="{ gridTemplateColumns: axis.template }">
      <template v-for="({ name, offset, line, isLate: late }, index) in lanes" :key="name">
        <div class="track" :style="{ gridRow: 2 * index + 2 }" />
        <div
          v-if="line > 1"
          class="bar"
          :class="name"
          :style="{ gridRow: 2 * index + 2, gridColumn: `1 / ${line}` }"
        />
        <div class="anchor" :class="{ late }" :style="{ gridRow: 2 * index + 1, gridColumn: line }">
          <span class="label">
            <span class="faint" aria-hidden="true">{{ t.lanes[name] }}</span>
            <output class="number" :aria-label="t.lanes[name]" aria-live="off">{{
              formatCount(offset)
            }}</output>
          </span>
        </div>
      </template>
      <template v-for="(gap, index) in gaps" :key="gap.tone">
        <div
          class="gap"
          :data-tone="gap.tone"
          :style="{ gridRow: `1 / ${8 + index}`, gridColumn: gap.span }"
        />
        <div
          class="anchor named"
          :class="{ late: gap.isLate }"
          :style="{ gridRow: 8 + index, gridColumn: gap.span }"
        >
          <strong class="label toned" :data-tone="gap.tone">{{ gap.label }}</strong>
        </div>
      </template>
    </div>
    <p v-for="{ tone, remark } in gaps" :key="tone" class="hint">{{ remark }}</p>
    <template v-if="gaps.length === 0">
      <p v-if="marks.isOutside" class="hint">{{ t.outsideHint }}</p>
      <p v-else-if="marks.isUncommitted && marks.processed" class="hint toned" data-tone="warn">
        {{ t.uncommitted }}
      </p>
      <p v-else class="hint">{{ t.marksHint }}</p>
    </template>
  </div>
</template>

<style scoped>
/* The row of a gap's name is always there, so that nothing moves as gaps come and go. */
.lanes {
  display: grid;
  grid-template-rows: repeat(6, auto) 4px 18px;
  grid-auto-columns: 0;
  font-size: var(--size-tiny);
}
.track,
.bar {
  height: 5px;
  border-radius: 3px;
}
.track {
  grid-column: 1 / -1;
  background: var(--hover);
}
.bar {
  z-index: 1;
  background: color-mix(in srgb, var(--text-faint) 60%, var(--surface));
}
.processed {
  background: color-mix(in srgb, var(--good) 75%, var(--surface));
}
.committed {
  background: var(--accent-fill);
}
.anchor {
  position: relative;
  z-index: 1;
  width: 0;
  height: 19px;
}
.named {
  width: auto;
  height: 18px;
}
.label {
  position: absolute;
  bottom: 0;
  left: 0;
  display: flex;
  gap: 5px;
  padding: 0 3px;
  line-height: 16px;
  white-space: nowrap;
}
.late .label {
  right: 0;
  left: auto;
}
output {
  font-weight: 600;
}
.gap {
  border: 1px solid var(--tone-line);
  border-top: 0;
  border-radius: 0 0 var(--radius-small) var(--radius-small);
  background: repeating-linear-gradient(135deg, var(--tone-wash) 0 4px, transparent 4px 8px);
}
p.toned {
  color: var(--tone);
}
</style>
