<script setup lang="ts">
import { portAnchor } from './geometry.ts';

defineProps<{ nodeId: number }>();
</script>

<template>
  <span class="port" :data-anchor="portAnchor(nodeId)" />
</template>

<style scoped>
.port {
  align-self: center;
  width: 7px;
  height: 7px;
  border: 1.5px solid var(--text-faint);
  border-radius: 50%;
}
</style>
