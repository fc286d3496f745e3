<script setup lang="ts">
import { Crosshair } from '@lucide/vue';
import { computed } from 'vue';
import { CONTROLLER_ID } from '../../shared/cluster/spec.ts';
import FaultList from '../faults/FaultList.vue';
import { networkFaultItems } from '../faults/menu-items.ts';
import ActionError from '../ui/ActionError.vue';
import type { MenuItem } from '../ui/menu.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiMenu from '../ui/UiMenu.vue';
import { useWorld } from '../workbench/store.ts';
import { useCommands } from '../workbench/use-commands.ts';
import { isolateItem, processItems } from './node-menu.ts';
import NodeStateBadge from './NodeStateBadge.vue';

const world = useWorld();
const { action, run } = useCommands();
const controller = computed(() => world.value.cluster.controller);

const menu = (): MenuItem[][] => [
  processItems({ nodeId: CONTROLLER_ID }, controller.value.state ? [controller.value.state] : [], run),
  [isolateItem(CONTROLLER_ID, run), ...networkFaultItems(CONTROLLER_ID)],
];
</script>

<template>
  <article class="card padded stack controller" aria-label="Controller">
    <div class="row">
      <Crosshair class="soft" />
      <div class="grow">
        <div class="row">
          <h2>Controller</h2>
          <NodeStateBadge v-if="controller.state" :state="controller.state" />
          <UiBadge v-else-if="controller.id === -1" tone="bad">None</UiBadge>
        </div>
        <p v-if="controller.id === -1" class="hint">No leader is elected and no ISR changes.</p>
        <p v-else class="hint number">
          {{ world.cluster.combined ? 'On broker' : 'Node' }} {{ controller.id }} · epoch
          {{ controller.epoch }}
        </p>
      </div>
      <UiMenu v-if="controller.state" label="Actions for the controller" :items="menu" />
    </div>
    <ActionError :action />
    <FaultList :on="CONTROLLER_ID" />
  </article>
</template>

<style scoped>
.controller {
  gap: 8px;
}
.controller > .row {
  gap: 10px;
}
</style>
