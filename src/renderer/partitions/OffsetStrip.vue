<script setup lang="ts">
import { computed, ref } from 'vue';
import { formatCount } from '../ui/format.ts';
import { isFold, type Axis } from './axis.ts';
import { bandsOf, type Cell, type Strip } from './cells.ts';
import OffsetCell from './OffsetCell.vue';
import { t } from './words.ts';

/** A longer number gives only its last digits. */
const MAX_WHOLE_OFFSET = 9999;

const { strip, axis, cells } = defineProps<{ strip: Strip; axis: Axis; cells: readonly Cell[] }>();
const emit = defineEmits<{ open: [offset: number]; unfold: [offset: number] }>();

const marks = computed(() => [
  ...(strip.lastStableOffset < strip.highWatermark
    ? [{ tag: 'LSO', title: t.lastStable, offset: strip.lastStableOffset }]
    : []),
  { tag: 'HW', title: t.highWatermark, offset: strip.highWatermark },
]);

function textOf(cell: Cell): string {
  if (isFold(cell)) return t.more(cell.endOffset - cell.startOffset);
  return cell.startOffset > MAX_WHOLE_OFFSET
    ? `…${String(cell.startOffset).slice(-3)}`
    : String(cell.startOffset);
}

const describe = (cell: Cell): string =>
  `${isFold(cell) ? t.fold(cell) : t.cell(cell.startOffset)} · ${t.kinds[cell.kind]}`;

/** A fold opens where it was clicked, or by keyboard in its middle. */
function choose(cell: Cell, { currentTarget, clientX, detail }: MouseEvent): void {
  if (!isFold(cell)) return emit('open', cell.startOffset);
  const { left, width } = (currentTarget as HTMLElement).getBoundingClientRect();
  const share = detail === 0 ? 0.5 : (clientX - left) / width;
  emit('unfold', cell.startOffset + Math.floor(share * (cell.endOffset - cell.startOffset)));
}

/** The strip is one stop of the Tab key, and the arrow keys move within it. */
const focused = ref(0);
function move(event: KeyboardEvent): void {
  const to = { ArrowLeft: focused.value - 1, ArrowRight: focused.value + 1, Home: 0, End: cells.length - 1 }[
    event.key
  ];
  if (to === undefined) return;
  event.preventDefault();
  (event.currentTarget as HTMLElement).querySelectorAll('button')[to]?.focus();
}
</script>

<template>
  <p v-if="cells.length === 0" class="hint empty">{{ t.empty }}</p>
  <div
    v-else
    class="strip"
    role="toolbar"
    :aria-label="t.offsetsOn(strip.brokerId)"
    :style="{ gridTemplateColumns: axis.template }"
    @keydown="move"
  >
    <span
      v-for="{ first, last, span } in bandsOf(strip, axis)"
      :key="first"
      class="band truncate"
      :class="{ odd: last % 2 === 1 }"
      :style="{ gridColumn: span }"
      :title="first === last ? t.epoch(first) : t.epochs(first, last)"
    >
      {{ first === last ? t.epoch(first) : t.epochs(first, last) }}
    </span>
    <button
      v-for="(cell, index) in cells"
      :key="index"
      type="button"
      :style="{ gridColumn: cell.line }"
      :tabindex="index === Math.min(focused, cells.length - 1) ? 0 : -1"
      :title="describe(cell)"
      @focus="focused = index"
      @click="choose(cell, $event)"
    >
      <OffsetCell :kind="cell.kind" :folded="isFold(cell)">{{ textOf(cell) }}</OffsetCell>
    </button>
    <span
      v-for="{ tag, title, offset } in marks"
      :key="tag"
      class="mark"
      :style="{ gridColumn: axis.lineAt(offset) }"
      aria-hidden="true"
    >
      <abbr :title="`${title} ${formatCount(offset)}`">{{ tag }}</abbr>
    </span>
  </div>
</template>

<style scoped>
.strip {
  display: grid;
  grid-template-rows: 17px 26px 13px;
  grid-auto-columns: 0;
}
.empty {
  padding: 21px 0 17px;
}
.band {
  grid-row: 1;
  margin: 0 1px 2px;
  border-bottom: 2px solid var(--line-strong);
  color: var(--text-faint);
  font-size: 10px;
  line-height: 13px;
  text-overflow: clip;
}
.odd {
  border-color: var(--cold);
}
button {
  grid-row: 2;
  min-width: 0;
  margin: 0 1px;
  border-radius: var(--radius-small);
}
button:hover {
  background: var(--pressed);
}
.mark {
  position: relative;
  grid-row: 2 / 4;
  width: 2px;
  margin-left: -1px;
  background: var(--accent);
}
abbr {
  position: absolute;
  right: 5px;
  bottom: -1px;
  color: var(--accent);
  font-size: 10px;
  font-weight: 600;
  line-height: 12px;
  text-decoration: none;
}
</style>
