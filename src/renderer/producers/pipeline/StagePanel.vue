<script setup lang="ts">
import UiPanel from '../../ui/UiPanel.vue';
import UiStats, { type Stat } from '../../ui/UiStats.vue';

/** A stage that takes no code: what it is for and its figures, above its tables. */
defineProps<{ title: string; about: string; stats: readonly Stat[] }>();
</script>

<template>
  <UiPanel :title flush>
    <div class="stack head">
      <p class="soft">{{ about }}</p>
      <UiStats :stats />
      <slot name="gauge" />
    </div>
    <slot />
  </UiPanel>
</template>

<style scoped>
.head {
  gap: 10px;
  padding: 12px;
}
</style>
