<script setup lang="ts">
import { isRemote } from '../connections/remote.ts';
import GroupLag from '../groups/GroupLag.vue';
import GroupMembers from '../groups/GroupMembers.vue';
import GroupOffsets from '../groups/GroupOffsets.vue';
import GroupRebalances from '../groups/GroupRebalances.vue';
import ConsumerCard from './ConsumerCard.vue';
import SinkPanel from './SinkPanel.vue';
import type { GroupView } from './store.ts';

/** `groupFirst` puts what the coordinator knows above the consumers' programs. */
defineProps<{ group: GroupView; groupFirst: boolean }>();
</script>

<template>
  <div class="group" :class="{ 'with-sink': group.sink }">
    <div class="stack members">
      <template v-if="group.name && groupFirst">
        <GroupMembers :group />
        <GroupOffsets :group />
      </template>
      <ConsumerCard
        v-for="(consumer, index) in group.consumers"
        :key="consumer.spec.name"
        :consumer
        :starts-open="index === 0 && !groupFirst"
      />
      <template v-if="group.name">
        <GroupOffsets v-if="!groupFirst" :group />
        <GroupLag :group />
        <GroupMembers v-if="!groupFirst" :group />
        <GroupRebalances v-if="!isRemote()" :group />
      </template>
    </div>
    <SinkPanel v-if="group.sink" :sink="group.sink" class="sink" />
  </div>
</template>

<style scoped>
.group {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-items: start;
  gap: 12px;
}
.sink {
  max-height: 100cqh;
}
.members {
  gap: 12px;
}
@container (width > 760px) {
  .with-sink {
    grid-template-columns: minmax(0, 1fr) clamp(280px, 32%, 520px);
  }
  .sink {
    position: sticky;
    top: 0;
  }
}
</style>
