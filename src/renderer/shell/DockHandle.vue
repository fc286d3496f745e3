<script setup lang="ts">
import { MIN_DOCK_PX, useLayout } from './layout.ts';
import { t } from './words.ts';

const STEP_PX = 24;

const layout = useLayout();
/** Where the pointer would be if the dock had no height. Set only during a drag. */
let floorY: number | undefined;

function grab(event: PointerEvent): void {
  (event.target as Element).setPointerCapture(event.pointerId);
  floorY = event.clientY + layout.dockPx;
}

function drag(event: PointerEvent): void {
  if (floorY !== undefined) layout.dockPx = floorY - event.clientY;
}

function release(): void {
  floorY = undefined;
}
</script>

<template>
  <div
    class="handle"
    role="separator"
    tabindex="0"
    aria-orientation="horizontal"
    :aria-label="t.resizeDock"
    :aria-valuenow="layout.dockPx"
    :aria-valuemin="MIN_DOCK_PX"
    :aria-valuemax="layout.maxDockPx"
    @pointerdown.prevent="grab"
    @pointermove="drag"
    @lostpointercapture="release"
    @keydown.up.prevent="layout.dockPx += STEP_PX"
    @keydown.down.prevent="layout.dockPx -= STEP_PX"
  />
</template>

<style scoped>
.handle {
  position: absolute;
  inset: -4px 0 auto;
  z-index: 5;
  height: 7px;
  padding: 2px 0;
  outline: 0;
  cursor: row-resize;
  touch-action: none;
}
.handle:hover,
.handle:focus-visible {
  background: var(--accent) content-box;
}
</style>
