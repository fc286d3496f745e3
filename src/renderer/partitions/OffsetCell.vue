<script setup lang="ts">
import type { Tone } from '../ui/tone.ts';
import type { CellKind } from './cells.ts';

defineProps<{ kind: CellKind; folded?: boolean }>();

const TONES: Partial<Record<CellKind, Tone>> = {
  above: 'warn',
  diverged: 'bad',
  unflushed: 'bad',
  marker: 'cold',
};
</script>

<template>
  <span class="cell number" :class="[kind, { folded }]" :data-tone="TONES[kind] ?? 'neutral'"><slot /></span>
</template>

<style scoped>
/* Each kind has a shape of its own, so that none relies on its colour. */
.cell {
  display: grid;
  place-items: center;
  height: 100%;
  overflow: hidden;
  border: 1px solid var(--tone-line);
  border-radius: var(--radius-small);
  background: var(--tone-wash);
  color: var(--tone);
  font-size: var(--size-tiny);
  white-space: nowrap;
}
.above,
.unflushed {
  border: 1px dashed var(--tone);
  background: none;
}
.diverged {
  border-color: var(--tone);
  background: repeating-linear-gradient(135deg, var(--tone-wash) 0 4px, transparent 4px 8px) var(--tone-wash);
  font-weight: 600;
}
/* Offsets that are not drawn one by one. */
.folded {
  border-inline: 3px double var(--tone-line);
}
.marker {
  border-radius: 999px;
}
.aborted {
  background: linear-gradient(
    to top right,
    transparent calc(50% - 1px),
    var(--tone-line) 50%,
    transparent calc(50% + 1px)
  );
}
.gap {
  border-style: dotted;
  background: none;
  color: var(--text-faint);
}
.unflushed {
  text-decoration: line-through;
}
</style>
