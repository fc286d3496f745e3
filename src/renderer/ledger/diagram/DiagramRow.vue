<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import { formatDuration, formatTimestamp } from '../../ui/format.ts';
import type { Row } from './layout.ts';
import { t } from './words.ts';

const { row, laneTitles } = defineProps<{ row: Row; laneTitles: readonly string[] }>();

const centreOf = (lane: number): number => ((lane + 0.5) / laneTitles.length) * 100;

/** A note stands on whichever side of its lifeline has more room. */
const place = computed(() => {
  const { from, to } = row;
  if (from === undefined) return { kind: 'band' };
  const [start, end] = [centreOf(from), centreOf(to ?? from)];
  if (to !== undefined) {
    const style = { left: `${Math.min(start, end)}%`, right: `${100 - Math.max(start, end)}%` };
    return { kind: 'arrow', isLeftward: end < start, style };
  }
  const isLeftward = start > 56;
  return {
    kind: 'note',
    isLeftward,
    style: isLeftward ? { right: `${100 - start}%` } : { left: `${start}%` },
  };
});
</script>

<template>
  <li :class="place.kind" :data-tone="row.tone ?? 'neutral'">
    <time class="number" :title="formatTimestamp(row.atMs)">
      {{ row.elapsedMs === undefined ? t.before : `+${formatDuration(Math.max(0, row.elapsedMs))}` }}
    </time>
    <div class="lanes">
      <i v-for="(_, lane) in laneTitles" :key="lane" :class="{ down: row.downLanes.has(lane) }" />
      <div class="mark" :class="[row.line, { leftward: place.isLeftward }]" :style="place.style">
        <span v-if="row.from !== undefined" class="visually-hidden">
          {{ t.spoken(laneTitles[row.from] ?? '', laneTitles[row.to ?? -1]) }}
        </span>
        <span class="label"
          ><component :is="row.icon" v-if="row.icon" />{{ row.text
          }}<span v-if="row.copyOffset !== undefined" class="copy number">{{
            t.copy(row.copyOffset)
          }}</span></span
        >
        <X v-if="row.line === 'broken'" class="cross" />
      </div>
    </div>
  </li>
</template>

<style scoped>
li {
  display: flex;
  height: 28px;
  font-size: var(--size-small);
}
.arrow {
  height: 32px;
}
time {
  flex: none;
  align-self: center;
  width: var(--time-width);
  color: var(--text-faint);
  font-size: var(--size-tiny);
  text-align: right;
  white-space: nowrap;
}
.lanes {
  position: relative;
  display: flex;
  flex: 1;
  justify-content: space-around;
}
i {
  width: 1px;
  border-left: 1px solid var(--line-strong);
}
i.down {
  border-left: 1px dotted var(--bad);
}
.mark {
  position: absolute;
  inset-block: 0;
  display: flex;
  align-items: center;
  color: var(--tone);
}
.label {
  display: flex;
  flex: none;
  align-items: center;
  gap: 5px;
  padding: 0 6px;
  border-radius: var(--radius-small);
  background: var(--surface);
  white-space: nowrap;
}
.label .lucide {
  width: 12px;
  height: 12px;
}
:is(.note, .band):not([data-tone='neutral']) .label {
  background: linear-gradient(var(--tone-wash) 0 0), var(--surface);
  font-weight: 500;
  line-height: 20px;
}

.note .mark {
  gap: 4px;
  margin-inline: -4px;
}
.note .leftward {
  flex-direction: row-reverse;
}
.note .mark::before {
  flex: none;
  width: 8px;
  height: 8px;
  border-radius: 50%;
  background: currentcolor;
  content: '';
}

.band .mark {
  inset-inline: 12px;
  justify-content: center;
  background: linear-gradient(var(--tone-line) 0 0) center / 100% 1px no-repeat;
}

.arrow .mark {
  bottom: 6px;
  align-items: flex-end;
  justify-content: center;
  padding-bottom: 3px;
  border-bottom: 1.5px solid;
}
.arrow .label {
  padding: 0 3px;
  line-height: 16px;
}
.arrow :is(.reply, .broken) {
  border-bottom-style: dashed;
}
.arrow .mark:not(.broken)::after {
  position: absolute;
  right: 0;
  bottom: -5px;
  width: 8px;
  height: 9px;
  background: currentcolor;
  clip-path: polygon(0 0, 100% 50%, 0 100%);
  content: '';
}
.arrow .mark.leftward::after {
  inset-inline: 0 auto;
  scale: -1 1;
}
/* It stops short of the lifeline that it was meant for. */
.broken {
  margin-inline: 0 16px;
}
.broken.leftward {
  margin-inline: 16px 0;
}
.cross {
  position: absolute;
  right: -10px;
  bottom: -7.5px;
  stroke-width: 3;
}
.leftward .cross {
  inset-inline: -10px auto;
}
.copy {
  color: var(--text-faint);
  font-size: var(--size-tiny);
}
</style>
