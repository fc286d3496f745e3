<script setup lang="ts">
import { useResizeObserver } from '@vueuse/core';
import { computed, shallowRef, useTemplateRef, watch } from 'vue';
import UiNotice from '../ui/UiNotice.vue';
import { useWorld } from '../workbench/store.ts';
import ConsumerColumn from './ConsumerColumn.vue';
import ControllerBand from './ControllerBand.vue';
import { curveOf, measureAnchors, type Anchors } from './geometry.ts';
import MessageLayer from './MessageLayer.vue';
import ProducerColumn from './ProducerColumn.vue';
import RackBox from './RackBox.vue';
import { useStage } from './store.ts';
import WireLayer from './WireLayer.vue';
import { t } from './words.ts';

const world = useWorld();
const stage = useStage();
const picture = useTemplateRef('picture');
const anchors = shallowRef<Anchors>({});

function measure(): void {
  const next = picture.value ? measureAnchors(picture.value) : {};
  if (JSON.stringify(next) !== JSON.stringify(anchors.value)) anchors.value = next;
}

useResizeObserver(
  useTemplateRef('viewport'),
  ([entry]) => (stage.pictureHeightPx = entry?.contentRect.height ?? 0),
);
useResizeObserver([picture, useTemplateRef('nodes')], measure);
watch([world, () => stage.plan, () => t.title], measure, { flush: 'post' });

const lines = computed(() =>
  stage.wires.flatMap((wire) => {
    const curve = curveOf(wire, anchors.value);
    return curve ? { wire, curve } : [];
  }),
);
</script>

<template>
  <div ref="viewport" class="viewport">
    <div ref="picture" class="picture" :class="stage.density">
      <ProducerColumn />
      <div ref="nodes" class="nodes">
        <ControllerBand v-if="world.cluster.controller.state" :state="world.cluster.controller.state" />
        <UiNotice v-else-if="world.cluster.controller.id === -1" tone="bad">{{ t.noController }}</UiNotice>
        <RackBox v-for="rack in stage.racks" :key="rack.name" :rack />
      </div>
      <ConsumerColumn />
      <WireLayer :lines />
      <MessageLayer :lines />
    </div>
  </div>
</template>

<style scoped>
.viewport {
  flex: 1;
  min-height: 0;
  padding: 10px 6px 2px 16px;
  overflow: hidden auto;
  scrollbar-gutter: stable;
  container-type: inline-size;
}
.picture {
  --side: clamp(128px, 14cqw, 200px);
  --head: clamp(104px, 11cqw, 140px);
  --lane: 40px;
  position: relative;
  display: grid;
  grid-template-columns: var(--side) minmax(0, 1fr) var(--side);
  column-gap: clamp(28px, 10cqw - 54px, 110px);
  min-height: 100%;
}
.nodes {
  display: flex;
  flex-direction: column;
  gap: 6px;
  align-self: center;
}
</style>
