<script setup lang="ts">
import { Plug } from '@lucide/vue';
import { computed } from 'vue';
import CopyButton from '../ui/CopyButton.vue';
import UiButton from '../ui/UiButton.vue';
import { useWorld } from '../workbench/store.ts';
import { useAppActions } from './app-actions.ts';
import { t } from './words.ts';

defineProps<{ compact: boolean }>();

const world = useWorld();
const actions = useAppActions();
const servers = computed(() => world.value.cluster.bootstrapServers);
const addresses = computed(() => servers.value.split(','));
</script>

<template>
  <section :class="{ compact }" :aria-label="t.bootstrap">
    <UiButton
      v-if="compact"
      variant="quiet"
      :icon="Plug"
      :label="t.connect"
      @click="actions.perform('connect')"
    />
    <template v-else>
      <div class="row">
        <h2 class="caption grow">{{ t.bootstrap }}</h2>
        <button class="caption link" @click="actions.perform('connect')">{{ t.connect }}</button>
      </div>
      <div class="row address" :title="servers">
        <code class="truncate">{{ addresses[0] }}</code>
        <span v-if="addresses.length > 1" class="hint">+{{ addresses.length - 1 }}</span>
        <CopyButton class="push" :text="servers" :label="t.copyBootstrap" />
      </div>
    </template>
  </section>
</template>

<style scoped>
section {
  padding: 0 8px 6px;
}
.compact {
  padding-inline: 2px;
}
.address {
  gap: 6px;
  margin-right: -4px;
}
</style>
