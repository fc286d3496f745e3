<script setup lang="ts">
import { Crosshair, Play, Skull } from '@lucide/vue';
import { computed } from 'vue';
import { isRunningOrStarting, type BrokerStatus } from '../../shared/cluster/status.ts';
import DamagedReplicas from '../cluster/DamagedReplicas.vue';
import { brokerMenu } from '../cluster/node-menu.ts';
import NodeStateBadge from '../cluster/NodeStateBadge.vue';
import { t as nodeWords } from '../cluster/words.ts';
import FaultList from '../faults/FaultList.vue';
import { formatBytes } from '../ui/format.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiButton from '../ui/UiButton.vue';
import UiMenu from '../ui/UiMenu.vue';
import { useWorld } from '../workbench/store.ts';
import { nodeAnchor } from './geometry.ts';
import NodePort from './NodePort.vue';
import ReplicaTiles from './ReplicaTiles.vue';
import { useStage } from './store.ts';
import { t } from './words.ts';

const { broker } = defineProps<{ broker: BrokerStatus }>();

const world = useWorld();
const stage = useStage();

const up = computed(() => isRunningOrStarting(broker.state));
const holdings = computed(() => stage.holdings.get(broker.id) ?? []);
const controller = computed(() => world.value.cluster.controller);
const crossRack = computed(() => {
  const { toFollowers, toConsumers } = broker.crossRackBytes;
  return t.crossRack(formatBytes(toFollowers), formatBytes(toConsumers));
});
const power = computed(() => {
  const action = up.value ? 'kill' : 'start';
  const press = () => stage.run({ type: 'node.act', action, nodeId: broker.id });
  return { label: nodeWords.actions[action], icon: up.value ? Skull : Play, press };
});
</script>

<template>
  <article
    class="card band"
    :class="[stage.density, { down: !up }]"
    :style="{ minHeight: `${stage.bandPx}px` }"
    :aria-label="`Broker ${broker.id}`"
    :data-anchor="nodeAnchor(broker.id)"
  >
    <header @pointerenter="stage.pointedBroker = broker.id" @pointerleave="stage.pointedBroker = undefined">
      <div class="row title">
        <h3 :title="`${broker.address}\n${crossRack}`">Broker {{ broker.id }}</h3>
        <UiMenu :label="t.brokerActions(broker.id)" :items="() => brokerMenu(broker, stage.run)" />
      </div>
      <div class="row badges">
        <NodeStateBadge
          v-if="stage.density !== 'tight' || broker.state !== 'running'"
          :state="broker.state"
          :bare="stage.density !== 'roomy'"
        />
        <UiBadge
          v-if="controller.id === broker.id"
          tone="accent"
          :icon="stage.density === 'roomy' ? Crosshair : undefined"
          :title="t.controllerEpoch(controller.epoch)"
        >
          {{ t.controller }}
        </UiBadge>
        <UiBadge v-if="broker.fenced" tone="warn" :title="t.fencedHint">{{ t.fenced }}</UiBadge>
        <span v-else-if="!up && stage.density === 'roomy'" class="caption" :title="t.notFencedHint">{{
          t.notFenced
        }}</span>
      </div>
      <code
        v-if="stage.density === 'roomy' && up && !broker.fenced"
        class="faint truncate"
        :title="broker.address"
        >:{{ broker.address.split(':').at(-1) }}</code
      >
      <UiButton
        v-if="stage.density === 'roomy'"
        class="switch"
        small
        :icon="power.icon"
        @click="power.press"
        >{{ power.label }}</UiButton
      >
      <UiButton
        v-else-if="stage.density === 'plain'"
        class="corner"
        variant="quiet"
        small
        :icon="power.icon"
        :label="power.label"
        @click="power.press"
      />
    </header>
    <NodePort :node-id="broker.id" />
    <div class="contents">
      <ReplicaTiles class="tiles" :broker-id="broker.id" />
      <DamagedReplicas :broker-id="broker.id" :holdings />
      <FaultList :on="broker.id" :except="stage.markedFaults" />
      <p
        v-if="stage.density === 'roomy' && stage.racks.length > 1 && holdings.length > 0"
        class="caption number truncate"
        :title="t.crossRackHint"
      >
        {{ crossRack }}
      </p>
    </div>
  </article>
</template>

<style scoped>
.band {
  display: grid;
  grid-template-columns: calc(var(--head) + 1px) var(--lane) minmax(0, 1fr);
  border-radius: 8px;
}
header {
  position: relative;
  display: flex;
  flex-direction: column;
  align-items: flex-start;
  gap: 3px;
  padding: 4px 0 6px 9px;
}
.title {
  justify-content: space-between;
  gap: 0;
  width: 100%;
}
h3 {
  white-space: nowrap;
}
.badges {
  flex-wrap: wrap;
  gap: 3px;
}
.badges:empty {
  display: none;
}
code {
  font-size: var(--size-tiny);
}
.switch {
  margin-top: auto;
}
.corner {
  position: absolute;
  top: 28px;
  right: 0;
}
.plain .badges {
  margin-right: 24px;
}
.contents {
  display: flex;
  flex-direction: column;
  gap: 4px;
  padding: 4px 6px 4px 0;
}
.tiles {
  margin-block: auto;
}
.caption {
  font-weight: 400;
  line-height: 14px;
}
/* A fault takes the place of the cross-rack bytes, so that the band seldom grows. */
.faults ~ .caption {
  display: none;
}
.tight header {
  justify-content: center;
  gap: 0;
  padding-block: 0;
}
.tight .title,
.tight .title :deep(button) {
  height: 15px;
}
.tight .badges > * {
  height: 14px;
  padding: 0 4px;
}
.tight .contents {
  gap: 2px;
  padding-block: 1px;
}
</style>
