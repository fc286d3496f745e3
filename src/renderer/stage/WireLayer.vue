<script setup lang="ts">
import LinkFaultDialog from '../faults/LinkFaultDialog.vue';
import { useDialogs } from '../ui/dialogs.ts';
import { t } from './client-words.ts';
import { pathOf, type Curve } from './geometry.ts';
import { useStage } from './store.ts';
import { hostOf, joinsNodes, type Wire } from './wires.ts';

const MOST_BROKERS_WITH_ARCS = 6;

defineProps<{ lines: readonly { wire: Wire; curve: Curve }[] }>();

const dialogs = useDialogs();
const stage = useStage();

const isAside = ({ party, nodeId }: Wire): boolean =>
  stage.pointedBroker !== undefined && party !== stage.pointedBroker && nodeId !== stage.pointedBroker;

/** Among many brokers the arcs are a tangle, so a healthy one stays faint until a broker of its is pointed at. */
const isHushed = ({ party, isCut, marks }: Wire): boolean =>
  stage.holdings.size > MOST_BROKERS_WITH_ARCS &&
  stage.pointedBroker === undefined &&
  typeof party === 'number' &&
  !isCut &&
  marks.length === 0;

function look({ isCut, isBusy, toNode, toParty, messages }: Wire): string {
  if (isCut) return 'cut';
  return isBusy || messages.length > 0 || toNode === 'flowing' || toParty === 'flowing' ? 'busy' : 'idle';
}

/** Only clients' links get arrows: brokers mostly copy from each other both ways. */
const arrow = (wire: Wire, way: 'toNode' | 'toParty'): string | undefined =>
  !joinsNodes(wire) && wire[way] !== 'never' ? 'url(#arrow)' : undefined;
</script>

<!-- The menus offer the same faults to those who have no pointer. -->
<template>
  <svg aria-hidden="true">
    <marker
      id="arrow"
      viewBox="0 0 8 8"
      refX="8"
      refY="4"
      markerWidth="7"
      markerHeight="7"
      markerUnits="userSpaceOnUse"
      orient="auto-start-reverse"
    >
      <path d="M0 0L8 4L0 8z" fill="context-stroke" />
    </marker>
    <g
      v-for="{ wire, curve } in lines"
      :key="wire.key"
      :class="[look(wire), { lane: joinsNodes(wire), aside: isAside(wire), hushed: isHushed(wire) }]"
    >
      <path
        class="line"
        :d="pathOf(curve)"
        :marker-start="arrow(wire, 'toParty')"
        :marker-end="arrow(wire, 'toNode')"
      />
      <path v-if="!wire.isCut && wire.toNode === 'flowing'" class="dots" :d="pathOf(curve)" />
      <path v-if="!wire.isCut && wire.toParty === 'flowing'" class="dots back" :d="pathOf(curve)" />
      <path
        class="grip"
        :d="pathOf(curve)"
        @click="dialogs.open(LinkFaultDialog, { end: hostOf(wire.party), otherEnd: wire.nodeId })"
      >
        <title>{{ t.breakLink }}</title>
      </path>
    </g>
  </svg>
</template>

<style scoped>
svg {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  overflow: visible;
  pointer-events: none;
  /* Its own layer, so that the moving dots do not repaint the cards. */
  will-change: transform;
}
g {
  fill: none;
  stroke: var(--line-strong);
  stroke-width: 1.25;
}
.busy {
  stroke: color-mix(in srgb, var(--accent) 55%, var(--canvas));
}
.cut {
  stroke: var(--bad);
}
.cut .line {
  stroke-dasharray: 3 4;
}
g:hover .line {
  stroke-width: 2.5;
}
.dots {
  stroke: var(--accent);
  stroke-width: 5;
  stroke-linecap: round;
  stroke-dasharray: 0 44;
  stroke-dashoffset: -18;
  animation: flow 0.6s linear infinite;
}
.lane .dots {
  stroke-width: 3.5;
}
.lane.busy {
  stroke: color-mix(in srgb, var(--accent) 35%, var(--canvas));
}
.aside,
.hushed:not(:hover) {
  opacity: 0.15;
}
.hushed .dots {
  display: none;
}
.back {
  animation-direction: reverse;
}
.grip {
  stroke: transparent;
  stroke-width: 10;
  cursor: pointer;
  pointer-events: stroke;
}
@keyframes flow {
  to {
    stroke-dashoffset: -62;
  }
}
</style>
