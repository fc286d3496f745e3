<script setup lang="ts">
import { computed } from 'vue';
import ActiveFaults from '../faults/ActiveFaults.vue';
import LedgerCounters from '../ledger/LedgerCounters.vue';
import CopyButton from '../ui/CopyButton.vue';
import { useWorld } from '../workbench/store.ts';
import logo from './logo.svg';
import { hrefOf, useRoute } from './route.ts';
import { SCREENS } from './screens.ts';

const route = useRoute();
const world = useWorld();
const addresses = computed(() => world.value.cluster.bootstrapServers.split(','));
</script>

<template>
  <header class="sidebar">
    <div class="row brand"><img :src="logo" alt="" width="22" height="22" />Brokerlab</div>
    <nav aria-label="Screens">
      <a
        v-for="screen in SCREENS"
        :key="screen.name"
        class="row"
        :href="hrefOf(screen.name)"
        :aria-current="route.screen === screen.name ? 'page' : undefined"
      >
        <component :is="screen.icon" />{{ screen.title }}
      </a>
    </nav>
    <LedgerCounters />
    <ActiveFaults class="faults" />
    <section class="row bootstrap" aria-label="Bootstrap servers">
      <div class="grow" :title="world.cluster.bootstrapServers">
        <h2 class="caption">Bootstrap servers</h2>
        <code>{{ addresses[0] }}</code>
        <span v-if="addresses.length > 1" class="hint"> +{{ addresses.length - 1 }}</span>
      </div>
      <CopyButton :text="world.cluster.bootstrapServers" label="Copy the bootstrap address" />
    </section>
  </header>
</template>

<style scoped>
.sidebar {
  display: flex;
  flex-direction: column;
  gap: 14px;
  padding: 0 10px;
  overflow-y: auto;
  border-right: 1px solid var(--line);
  background: var(--sidebar);
}
.brand {
  flex: none;
  height: 52px;
  margin-bottom: -12px;
  padding: 0 5px;
  font-size: 14px;
  font-weight: 600;
}
nav a {
  height: 30px;
  margin-bottom: 1px;
  padding: 0 8px;
  border-radius: var(--radius);
  color: var(--text-soft);
  font-weight: 500;
}
nav a:hover {
  background: var(--hover);
}
nav a[aria-current] {
  background: var(--pressed);
  color: var(--text);
}
nav .lucide {
  width: 16px;
  height: 16px;
}
.faults {
  flex: 1;
  min-height: 60px;
}
.bootstrap {
  margin: 0 -10px;
  padding: 10px 12px 10px 18px;
  border-top: 1px solid var(--line);
}
</style>
