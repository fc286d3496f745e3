<script setup lang="ts">
import type { BrokerStatus } from '../../shared/cluster/status.ts';
import { formatBytes } from '../ui/format.ts';

defineProps<{ bytes: BrokerStatus['crossRackBytes'] }>();
</script>

<template>
  <p
    class="caption number"
    title="Record bytes that it served to other racks since it started. A consumer counts only if it sets client.rack."
  >
    Cross-rack: followers {{ formatBytes(bytes.toFollowers) }} · consumers
    {{ formatBytes(bytes.toConsumers) }}
  </p>
</template>

<style scoped>
p {
  margin-top: auto;
  padding: 5px 12px;
  border-top: 1px solid var(--line);
  font-weight: 400;
}
</style>
