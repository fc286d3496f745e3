<script setup lang="ts">
import type { PartitionStatus } from '../../shared/cluster/status.ts';
import { t } from './words.ts';

defineProps<{ status: PartitionStatus }>();
/** Undefined is whichever leads. */
const brokerId = defineModel<number | undefined>({ required: true });
</script>

<template>
  <select v-model="brokerId" class="input" :aria-label="t.replica">
    <option :value="undefined">{{ t.leaderLog }}</option>
    <option v-for="id in status.replicas" :key="id" :value="id">{{ t.broker(id) }}</option>
  </select>
</template>

<style scoped>
select {
  width: auto;
}
</style>
