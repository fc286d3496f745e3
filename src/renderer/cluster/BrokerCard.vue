<script setup lang="ts">
import { Crosshair, HardDrive, Hourglass, Play, Skull, Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import type { BrokerStatus } from '../../shared/cluster/status.ts';
import FaultList from '../faults/FaultList.vue';
import { networkFaultItems } from '../faults/menu-items.ts';
import ActionError from '../ui/ActionError.vue';
import { useDialogs } from '../ui/dialogs.ts';
import type { MenuItem } from '../ui/menu.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiButton from '../ui/UiButton.vue';
import UiMenu from '../ui/UiMenu.vue';
import { useWorkbench, useWorld } from '../workbench/store.ts';
import { useCommands } from '../workbench/use-commands.ts';
import CrossRackBytes from './CrossRackBytes.vue';
import DamagedReplicas from './DamagedReplicas.vue';
import { commandFor, isolateItem, isUp, processItems, wipeItem } from './node-menu.ts';
import NodeStateBadge from './NodeStateBadge.vue';
import ReplicaTable from './ReplicaTable.vue';
import { useCluster } from './store.ts';

const { broker } = defineProps<{ broker: BrokerStatus }>();

const workbench = useWorkbench();
const world = useWorld();
const cluster = useCluster();
const dialogs = useDialogs();
const { action, run } = useCommands();

const up = computed(() => isUp(broker.state));
const holdings = computed(() => cluster.holdings.get(broker.id) ?? []);

function menu(): MenuItem[][] {
  const nodeId = broker.id;
  const remove = (): void =>
    dialogs.confirm({
      title: `Remove broker ${nodeId}?`,
      description: 'Its replicas move to the other brokers. Then it stops, and its folder is deleted.',
      submitLabel: 'Remove',
      submit: () => workbench.run({ type: 'broker.remove', nodeId }),
    });
  return [
    processItems({ nodeId }, [broker.state], run),
    [
      isolateItem(nodeId, run),
      {
        label: 'Stall replication',
        hint: 'Its fetches hang, while its heartbeats go on',
        icon: Hourglass,
        select: () => run({ type: 'net.stall', nodeId }),
      },
      ...networkFaultItems(nodeId),
      { label: 'Fill the disk', icon: HardDrive, select: () => run({ type: 'disk.fill', nodeId }) },
    ],
    [wipeItem({ nodeId }), { label: 'Remove…', icon: Trash2, danger: true, select: remove }],
  ];
}
</script>

<template>
  <article class="card broker" :class="{ down: !up }" :aria-label="`Broker ${broker.id}`">
    <header>
      <div class="row title">
        <h3>Broker {{ broker.id }}</h3>
        <NodeStateBadge :state="broker.state" />
        <UiButton
          class="push"
          small
          :variant="up ? 'quiet' : 'plain'"
          :icon="up ? Skull : Play"
          @click="run(commandFor({ nodeId: broker.id }, up ? 'kill' : 'start'))"
        >
          {{ up ? 'Kill' : 'Start' }}
        </UiButton>
        <UiMenu :label="`Actions for broker ${broker.id}`" :items="menu" />
      </div>
      <div class="row title standing">
        <code class="faint grow">{{ broker.address }}</code>
        <UiBadge v-if="world.cluster.controller.id === broker.id" tone="accent" :icon="Crosshair"
          >Controller</UiBadge
        >
        <UiBadge v-if="broker.fenced" tone="warn" title="The controller does not count it as alive."
          >Fenced</UiBadge
        >
        <span
          v-else-if="!up"
          class="caption"
          title="The controller counts it as alive until its session ends."
        >
          Not fenced yet
        </span>
      </div>
    </header>
    <ActionError :action class="inset" />
    <FaultList :on="broker.id" class="inset" />
    <DamagedReplicas :broker-id="broker.id" :holdings class="inset" />
    <ReplicaTable v-if="holdings.length > 0" :broker-id="broker.id" :holdings />
    <p v-else class="hint inset">No replicas yet.</p>
    <CrossRackBytes v-if="holdings.length > 0 && cluster.racks.length > 1" :bytes="broker.crossRackBytes" />
  </article>
</template>

<style scoped>
.broker {
  display: flex;
  flex-direction: column;
  min-width: 0;
  border-radius: 8px;
}
.down {
  border: 1px dashed var(--line-strong);
  background: none;
  box-shadow: none;
}
header {
  padding: 6px 6px 4px 12px;
}
h3 {
  white-space: nowrap;
}
.title {
  gap: 6px;
  min-height: 18px;
}
.standing {
  margin: 2px 6px 0 0;
}
code {
  font-size: var(--size-tiny);
}
.inset {
  margin: 0 8px 8px;
}
p.inset {
  margin-left: 12px;
}
</style>
