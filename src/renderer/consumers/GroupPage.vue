<script setup lang="ts">
import ConsumerCard from './ConsumerCard.vue';
import GroupMembers from './GroupMembers.vue';
import GroupOffsets from './GroupOffsets.vue';
import SinkPanel from './SinkPanel.vue';
import type { GroupView } from './store.ts';

defineProps<{ group: GroupView }>();
</script>

<template>
  <div class="group" :class="{ 'with-sink': group.sink }">
    <div class="stack members">
      <ConsumerCard v-for="consumer in group.consumers" :key="consumer.spec.name" :consumer />
      <GroupOffsets :group />
      <GroupMembers :group />
    </div>
    <SinkPanel v-if="group.sink" :group class="sink" />
  </div>
</template>

<style scoped>
.group {
  display: grid;
  align-items: start;
  gap: 12px;
}
.with-sink {
  grid-template-columns: minmax(0, 1fr) clamp(280px, 34%, 520px);
}
.members {
  gap: 12px;
}
.sink {
  position: sticky;
  top: 0;
  max-height: 100cqh;
}
</style>
