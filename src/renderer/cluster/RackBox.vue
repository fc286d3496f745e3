<script setup lang="ts">
import { Plus } from '@lucide/vue';
import type { BrokerStatus } from '../../shared/cluster/status.ts';
import ActionError from '../ui/ActionError.vue';
import { plural } from '../ui/format.ts';
import type { MenuItem } from '../ui/menu.ts';
import UiMenu from '../ui/UiMenu.vue';
import { useCommands } from '../workbench/use-commands.ts';
import BrokerCard from './BrokerCard.vue';
import { processItems, wipeItem } from './node-menu.ts';

const { rack, brokers } = defineProps<{ rack: string; brokers: readonly BrokerStatus[] }>();

const { action, run } = useCommands();

const menu = (): MenuItem[][] => [
  processItems(
    { rack },
    brokers.map(({ state }) => state),
    run,
  ),
  [{ label: 'Add a broker here', icon: Plus, select: () => run({ type: 'broker.add', rack }) }],
  [wipeItem({ rack })],
];
</script>

<template>
  <section class="rack" :aria-label="`Rack ${rack}`">
    <header class="row">
      <h2 class="truncate soft">Rack {{ rack }}</h2>
      <span class="hint count">{{ plural(brokers.length, 'broker') }}</span>
      <UiMenu :label="`Actions for rack ${rack}`" :items="menu" />
    </header>
    <ActionError :action />
    <div class="brokers">
      <BrokerCard v-for="broker in brokers" :key="broker.id" :broker />
    </div>
  </section>
</template>

<style scoped>
.rack {
  display: flex;
  flex-direction: column;
  gap: 4px;
  min-width: 0;
  padding: 4px 6px 6px;
  border: 1px solid var(--line);
  border-radius: 12px;
  background: var(--sunken);
}
header {
  padding: 0 7px 0 13px;
  font-size: var(--size-small);
}
.count {
  flex: 1 0 auto;
}
.brokers {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 280px), 1fr));
  gap: 6px;
}
</style>
