<script setup lang="ts">
import { ArrowRight, Ban, Scissors, Timer } from '@lucide/vue';
import { computed } from 'vue';
import { delayMsOf } from '../../shared/faults/fault.ts';
import { labelFault, nameOfEnd } from '../../shared/faults/wording.ts';
import type { MessageStatus } from '../../shared/traffic.ts';
import { t as faultWords } from '../faults/words.ts';
import { language } from '../language.ts';
import { useDialogs } from '../ui/dialogs.ts';
import { formatCount, formatDuration } from '../ui/format.ts';
import { useWorld } from '../workbench/store.ts';
import { t } from './client-words.ts';
import { inGap, pointOn, spreader, type Curve, type Point } from './geometry.ts';
import MessageDialog from './MessageDialog.vue';
import { useStage } from './store.ts';
import { joinsNodes, type Wire } from './wires.ts';

const MOST_CHIPS = 40;
const CHIP_PX = { width: 84, height: 30 };
/** A message keeps to this middle part of its wire, where it covers least of the cards at the ends. */
const JOURNEY = { start: 0.25, length: 0.5 };

const { lines } = defineProps<{ lines: readonly { wire: Wire; curve: Curve }[] }>();

const world = useWorld();
const stage = useStage();
const dialogs = useDialogs();

function place(message: MessageStatus, wire: Wire, curve: Curve) {
  const { sentMs, dueMs } = message;
  const progress = dueMs === null ? 0 : Math.min(1, (world.value.clock.nowMs - sentMs) / (dueMs - sentMs));
  const at = (share: number): Point => pointOn(curve, message.from === wire.party ? share : 1 - share);
  const share = JOURNEY.start + JOURNEY.length * progress;
  const [point, goal] = [at(share), at(1)];
  return {
    message,
    isInLane: joinsNodes(wire),
    point: inGap(wire, curve, point),
    headingRad: Math.atan2(goal.y - point.y, goal.x - point.x),
  };
}

const labels = computed(() => {
  const spread = spreader(CHIP_PX.width, CHIP_PX.height);
  const marks = lines.flatMap(({ wire, curve }) =>
    wire.marks.map((fault) => ({
      key: `${wire.key}${fault.id}`,
      fault,
      isInLane: joinsNodes(wire),
      point: spread(inGap(wire, curve, pointOn(curve, 0.5))),
    })),
  );
  const chips = lines
    .flatMap(({ wire, curve }) => wire.messages.map((message) => place(message, wire, curve)))
    .sort(({ message: a }, { message: b }) => Number(a.routine) - Number(b.routine) || a.id - b.id)
    .slice(0, MOST_CHIPS)
    .map((chip) => ({ ...chip, point: spread(chip.point) }));
  return { marks, chips };
});

const styleAt = ({ x, y }: Point) => ({ transform: `translate(${Math.round(x)}px, ${Math.round(y)}px)` });
const nameOf = ({ api, kind, from, to }: MessageStatus): string =>
  t.journey(api, kind, nameOfEnd(from, language.value), nameOfEnd(to, language.value));
</script>

<template>
  <div class="layer">
    <button
      v-for="{ key, fault, isInLane, point } in labels.marks"
      :key
      class="chip mark"
      :class="{ lane: isInLane }"
      :data-tone="delayMsOf(fault) === Infinity ? 'bad' : 'warn'"
      :style="styleAt(point)"
      :title="faultWords.clear(labelFault(fault, language))"
      @click="stage.run({ type: 'fault.clear', faultId: fault.id })"
    >
      <component :is="delayMsOf(fault) < Infinity ? Timer : Scissors" />
      <span class="name">{{
        delayMsOf(fault) < Infinity ? formatDuration(delayMsOf(fault)) : faultWords.cut
      }}</span>
      <span class="visually-hidden">{{ faultWords.clear(labelFault(fault, language)) }}</span>
    </button>
    <div
      role="group"
      :aria-label="t.messages"
      :inert="!world.clock.paused"
      :class="{ moving: !world.clock.paused }"
    >
      <button
        v-for="{ message, isInLane, point, headingRad } in labels.chips"
        :key="message.id"
        class="chip"
        :class="[message.kind, { lane: isInLane, routine: message.routine }]"
        :style="styleAt(point)"
        :title="nameOf(message)"
        @click="dialogs.open(MessageDialog, { message })"
      >
        <Ban v-if="message.dueMs === null" />
        <ArrowRight v-else :style="{ rotate: `${headingRad}rad` }" />
        <span class="name">{{ message.api.replace('ReplicaFetch', 'Fetch') }}</span>
        <span v-if="message.recordCount > 0" class="count number">{{
          formatCount(message.recordCount)
        }}</span>
        <span class="visually-hidden">{{ nameOf(message) }}</span>
      </button>
    </div>
  </div>
</template>

<style scoped>
.layer {
  position: absolute;
  top: 0;
  left: 0;
}
/* Of two lines, since the gaps between the cards are narrow. */
.chip {
  --ink: var(--accent);
  --fill: var(--accent-fill);
  position: absolute;
  display: grid;
  grid-template-columns: 1fr auto auto 1fr;
  align-items: center;
  width: max-content;
  padding: 1px 3px;
  border: 1px solid var(--ink);
  border-radius: var(--radius);
  background: var(--raised);
  box-shadow:
    var(--shadow-low),
    0 0 0 1.5px var(--canvas);
  color: var(--ink);
  font-size: 10px;
  line-height: 12px;
  font-weight: 500;
  translate: -50% -50%;
  white-space: nowrap;
}
.chip:hover,
.chip:focus-visible {
  z-index: 1;
  box-shadow: var(--shadow-high);
}
.moving .chip {
  transition: transform 110ms linear;
}
/* Between nodes it hangs left from the lane's edge, so that a long name never hides a replica. */
.lane {
  translate: -100% -50%;
}
.mark {
  --ink: var(--tone);
}
.routine {
  --ink: var(--text-soft);
  --fill: #5d616d;
}
.request {
  border-color: var(--fill);
  background: var(--fill);
  color: var(--on-fill);
}
.lucide {
  grid-column: 2;
  width: 11px;
  height: 11px;
  stroke-width: 2.5;
}
.name {
  grid-area: 1 / 1 / 2 / -1;
  text-align: center;
}
.count {
  margin-left: 1px;
  font-weight: 700;
}
</style>
