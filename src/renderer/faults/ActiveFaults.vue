<script setup lang="ts">
import { computed } from 'vue';
import { CONTROLLER_ID } from '../../shared/cluster/spec.ts';
import { isOfNetwork } from '../../shared/faults/fault.ts';
import { nameOfEnd } from '../../shared/faults/wording.ts';
import NodeStateBadge from '../cluster/NodeStateBadge.vue';
import { language } from '../language.ts';
import ActionError from '../ui/ActionError.vue';
import { useWorld } from '../workbench/store.ts';
import { useCommands } from '../workbench/use-commands.ts';
import FaultList from './FaultList.vue';
import { t } from './words.ts';

const world = useWorld();
const { action, run } = useCommands();

const down = computed(() => {
  const { brokers, controller } = world.value.cluster;
  return [
    ...(controller.state ? [{ id: CONTROLLER_ID, name: t.controller, state: controller.state }] : []),
    ...brokers.map(({ id, state }) => ({ id, name: `Broker ${id}`, state })),
  ].filter(({ state }) => !['running', 'starting', 'stopping'].includes(state));
});
const healable = computed(() => world.value.cluster.faults.some(isOfNetwork));
</script>

<template>
  <section class="active" :aria-label="t.active">
    <div class="row line">
      <h2 class="caption">{{ t.active }}</h2>
      <button v-if="healable" class="caption link push" @click="run({ type: 'net.heal' })">
        {{ t.heal }}
      </button>
    </div>
    <ActionError :action />
    <div v-for="node in down" :key="node.id" class="row line node">
      <span class="truncate">{{ node.name }}</span>
      <NodeStateBadge :state="node.state" bare />
      <button
        class="caption link push"
        :aria-label="t.startNode(nameOfEnd(node.id, language))"
        @click="run({ type: 'node.act', action: 'start', nodeId: node.id })"
      >
        {{ t.start }}
      </button>
    </div>
    <FaultList />
    <p v-if="down.length + world.cluster.faults.length === 0" class="hint line">
      {{ t.none }}
    </p>
  </section>
</template>

<style scoped>
.active {
  display: flex;
  flex-direction: column;
  gap: 4px;
  overflow-y: auto;
}
.line {
  padding: 0 8px;
}
.node {
  flex: none;
  gap: 6px;
  height: 22px;
  font-size: var(--size-small);
}
</style>
