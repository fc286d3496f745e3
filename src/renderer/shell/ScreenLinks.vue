<script setup lang="ts">
import { FlaskConical } from '@lucide/vue';
import { computed } from 'vue';
import { useWorkbench } from '../workbench/store.ts';
import { hrefOf, useRoute } from './route.ts';
import { screenNamed, screens } from './screens.ts';
import { keysOf } from './shortcuts.ts';
import { actionLabels, t } from './words.ts';

defineProps<{ compact: boolean }>();

const route = useRoute();
const workbench = useWorkbench();

const LABS = { name: 'labs', icon: FlaskConical } as const;

const links = computed(() => (workbench.state.phase === 'open' ? [...screens(), LABS] : [LABS]));
const current = computed(() => (route.screen === LABS.name ? LABS : screenNamed(route.screen)).name);
/** The rail has no room for the ledger's counters, so its link says that there is something to see. */
const found = computed(() =>
  Object.values(workbench.lastWorld?.ledger.verdicts ?? {}).reduce((sum, count) => sum + count, 0),
);
</script>

<template>
  <nav :aria-label="t.screens">
    <a
      v-for="{ name, icon } in links"
      :key="name"
      class="side-item"
      :href="hrefOf(name)"
      :title="`${actionLabels[`go.${name}`]} (${keysOf(`go.${name}`).join('+')})`"
      :aria-current="current === name ? 'page' : undefined"
    >
      <component :is="icon" />
      <span :class="{ 'visually-hidden': compact }">{{ actionLabels[`go.${name}`] }}</span>
      <span
        v-if="compact && name === 'ledger' && found > 0"
        class="found number"
        :title="t.found(found)"
        aria-hidden="true"
      >
        {{ found > 99 ? '99+' : found }}
      </span>
    </a>
  </nav>
</template>

<style scoped>
nav {
  display: grid;
  gap: 1px;
}
a {
  position: relative;
}
.found {
  position: absolute;
  top: -3px;
  left: 18px;
  min-width: 14px;
  padding: 0 2px;
  border-radius: 8px;
  background: var(--bad-fill);
  color: var(--on-fill);
  font-size: 9px;
  line-height: 14px;
  text-align: center;
}
</style>
