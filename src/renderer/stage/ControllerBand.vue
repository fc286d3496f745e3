<script setup lang="ts">
import { Crosshair } from '@lucide/vue';
import { CONTROLLER_ID } from '../../shared/cluster/spec.ts';
import type { NodeState } from '../../shared/cluster/status.ts';
import { controllerMenu } from '../cluster/node-menu.ts';
import NodeStateBadge from '../cluster/NodeStateBadge.vue';
import FaultList from '../faults/FaultList.vue';
import UiMenu from '../ui/UiMenu.vue';
import { useWorld } from '../workbench/store.ts';
import NodePort from './NodePort.vue';
import { useStage } from './store.ts';
import { t } from './words.ts';

defineProps<{ state: NodeState }>();

const world = useWorld();
const stage = useStage();
</script>

<template>
  <article class="card controller" :aria-label="t.controller">
    <h2 class="row"><Crosshair class="soft" />{{ t.controller }}</h2>
    <NodePort :node-id="CONTROLLER_ID" />
    <div class="row">
      <NodeStateBadge :state />
      <p class="hint number truncate grow">
        {{
          world.cluster.controller.id === -1
            ? t.noController
            : t.controllerAt(CONTROLLER_ID, world.cluster.controller.epoch)
        }}
      </p>
      <UiMenu :label="t.controllerActions" :items="() => controllerMenu(state, stage.run)" />
    </div>
    <FaultList :on="CONTROLLER_ID" :except="stage.markedFaults" class="faults" />
  </article>
</template>

<style scoped>
.controller {
  display: grid;
  grid-template-columns: calc(var(--head) + 4px + 1px) var(--lane) minmax(0, 1fr);
  align-items: center;
  padding: 4px 6px 4px 0;
}
h2 {
  gap: 6px;
  padding-left: 14px;
}
.faults {
  grid-column: 3;
  margin-top: 2px;
}
</style>
