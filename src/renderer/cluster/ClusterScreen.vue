<script setup lang="ts">
import { FlaskConical, Plus, SlidersHorizontal, Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import { useRoute } from '../shell/route.ts';
import CreateTopicDialog from '../topics/CreateTopicDialog.vue';
import { healthStats } from '../topics/health.ts';
import PendingDeletions from '../topics/PendingDeletions.vue';
import { useDialogs } from '../ui/dialogs.ts';
import EmptyState from '../ui/EmptyState.vue';
import { plural } from '../ui/format.ts';
import UiButton from '../ui/UiButton.vue';
import UiMenu from '../ui/UiMenu.vue';
import UiPage from '../ui/UiPage.vue';
import UiStats from '../ui/UiStats.vue';
import { useWorld } from '../workbench/store.ts';
import AddBrokerDialog from './AddBrokerDialog.vue';
import BrokerSettingsDialog from './BrokerSettingsDialog.vue';
import ControllerCard from './ControllerCard.vue';
import { confirmDeleteCluster } from './delete-cluster.ts';
import RackBox from './RackBox.vue';
import { useCluster } from './store.ts';

const route = useRoute();
const world = useWorld();
const cluster = useCluster();
const dialogs = useDialogs();

const stats = computed(() => [
  { label: 'Topics', value: world.value.cluster.topics.length, meaning: "Kafka's own among them" },
  ...healthStats(world.value.cluster.topics),
]);
const menu = () => [
  [{ label: 'Delete the cluster…', icon: Trash2, danger: true, select: confirmDeleteCluster }],
];
</script>

<template>
  <UiPage title="Cluster">
    <template #summary>
      {{ plural(world.cluster.brokers.length, 'broker') }} in {{ plural(cluster.racks.length, 'rack') }}
    </template>
    <template #actions>
      <UiButton :icon="SlidersHorizontal" @click="dialogs.open(BrokerSettingsDialog, {})"
        >Broker settings</UiButton
      >
      <UiButton :icon="Plus" @click="dialogs.open(AddBrokerDialog, {})">Add broker</UiButton>
      <UiMenu label="Actions for the cluster" :items="menu" />
    </template>

    <div class="overview">
      <ControllerCard />
      <UiStats :stats class="card padded" />
    </div>
    <PendingDeletions />
    <div class="racks" :style="{ '--brokers': world.cluster.brokers.length }">
      <RackBox v-for="{ name, brokers } in cluster.racks" :key="name" :rack="name" :brokers />
    </div>
    <p v-if="world.cluster.topics.length > 0" class="hint">
      <strong>End</strong> is a replica's log end offset, and <strong>HW</strong> its high watermark:
      consumers read only below it. <strong>ISR</strong> is the set of replicas that the controller counts as
      in sync.
    </p>
    <EmptyState v-else title="The cluster is up, and empty">
      Create a topic to see its replicas dealt across the racks, or point any Kafka client at the bootstrap
      servers.
      <template #actions>
        <UiButton variant="primary" :icon="Plus" @click="dialogs.open(CreateTopicDialog, {})"
          >New topic</UiButton
        >
        <UiButton :icon="FlaskConical" @click="route.go('consumers')">Stage an experiment</UiButton></template
      ></EmptyState
    >
  </UiPage>
</template>

<style scoped>
.overview {
  display: grid;
  grid-template-columns: minmax(260px, calc((100% - 24px) / 3)) 1fr;
  gap: 12px;
}
.overview > .stats {
  align-items: center;
  column-gap: 12px;
}
.overview > .stats > :deep(div) {
  flex: auto;
}
.racks {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(300px, 1fr));
  gap: 12px;
  max-width: calc(var(--brokers) * 560px);
}
</style>
