<script setup lang="ts">
import type { Holding } from './holdings.ts';
import TopicReplicas from './TopicReplicas.vue';

defineProps<{ brokerId: number; holdings: readonly Holding[] }>();
</script>

<template>
  <div class="scroller">
    <table class="number" :aria-label="`Replicas on broker ${brokerId}`">
      <thead>
        <tr class="caption">
          <th scope="col"><span class="first">Replica</span></th>
          <th scope="col" title="Leader epoch">Epoch</th>
          <th scope="col" title="Log end offset">End</th>
          <th scope="col" title="High watermark">HW</th>
          <th scope="col" title="Whether it is one of the in-sync replicas">ISR</th>
        </tr>
      </thead>
      <TopicReplicas v-for="holding in holdings" :key="holding.topic.id" :broker-id :holding />
    </table>
  </div>
</template>

<style scoped>
.scroller {
  max-height: 640px;
  overflow: auto;
}
table {
  width: 100%;
  border-collapse: collapse;
  font-size: var(--size-small);
}
table :deep(:is(th, td)) {
  height: 22px;
  padding: 0 0 0 8px;
  font-weight: inherit;
  text-align: right;
  white-space: nowrap;
}
table :deep(tr > :first-child) {
  width: 100%;
  padding-left: 10px;
  text-align: left;
}
table :deep(tr > :last-child) {
  padding-right: 12px;
}
th:not(:first-child) {
  min-width: 48px;
}
.first {
  margin-left: 2px;
}
table :deep(tbody) {
  border-top: 1px solid var(--line);
}
</style>
