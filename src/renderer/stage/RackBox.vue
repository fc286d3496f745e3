<script setup lang="ts">
import type { Rack } from '../cluster/holdings.ts';
import { rackMenu } from '../cluster/node-menu.ts';
import UiMenu from '../ui/UiMenu.vue';
import BrokerBand from './BrokerBand.vue';
import { useStage } from './store.ts';
import { t } from './words.ts';

defineProps<{ rack: Rack }>();

const stage = useStage();
</script>

<template>
  <section class="rack" :aria-label="t.rack(rack.name)">
    <header class="row">
      <h2 class="truncate caption">{{ t.rack(rack.name) }}</h2>
      <UiMenu :label="t.rackActions(rack.name)" :items="() => rackMenu(rack, stage.run)" />
    </header>
    <BrokerBand v-for="broker in rack.brokers" :key="broker.id" :broker />
  </section>
</template>

<style scoped>
.rack {
  display: flex;
  flex-direction: column;
  gap: 3px;
  padding: 0 4px 4px;
  border: 1px solid var(--line);
  border-radius: 12px;
  background: var(--sunken);
}
header {
  justify-content: space-between;
  height: 20px;
  padding: 3px 2px 0 10px;
}
h2 {
  font-weight: 600;
}
header :deep(button) {
  height: 18px;
}
</style>
