<script setup lang="ts">
import { Plus, Send } from '@lucide/vue';
import { computed } from 'vue';
import { hrefOf, useRoute } from '../shell/route.ts';
import CreateTopicDialog from '../topics/CreateTopicDialog.vue';
import { useTopicNames } from '../topics/use-topic-names.ts';
import { useDialogs } from '../ui/dialogs.ts';
import EmptyState from '../ui/EmptyState.vue';
import UiButton from '../ui/UiButton.vue';
import UiPage from '../ui/UiPage.vue';
import UiTabs from '../ui/UiTabs.vue';
import { useWorld } from '../workbench/store.ts';
import PartitionerPanel from './PartitionerPanel.vue';
import ProducerDialog from './ProducerDialog.vue';
import ProducerSummary from './ProducerSummary.vue';
import SendPanel from './SendPanel.vue';

const route = useRoute();
const world = useWorld();
const dialogs = useDialogs();
const topics = useTopicNames();

const producer = computed(
  () => world.value.producers.find(({ spec }) => spec.name === route.path[0]) ?? world.value.producers[0],
);
const tabs = computed(() =>
  world.value.producers.map((each) => ({
    title: each.spec.name,
    href: hrefOf('producers', each.spec.name),
    current: each === producer.value,
    note: each.state === 'idle' ? undefined : each.state,
  })),
);
const create = (): void => dialogs.open(topics.value.length > 0 ? ProducerDialog : CreateTopicDialog, {});
</script>

<template>
  <UiPage title="Producers">
    <template v-if="producer" #actions
      ><UiButton :icon="Plus" @click="create">New producer</UiButton></template
    >
    <template v-if="producer" #bar><UiTabs label="Producers" :tabs /></template>

    <div v-if="producer" :key="producer.spec.name" class="stack">
      <ProducerSummary :producer />
      <div class="panels">
        <SendPanel :producer />
        <PartitionerPanel :producer />
      </div>
    </div>
    <EmptyState v-else :icon="Send" title="No producers yet">
      A producer sends single records or a stream, through Kafka's partitioner or one that you write.
      <template v-if="topics.length === 0">It needs a topic first.</template>
      <template #actions>
        <UiButton variant="primary" :icon="Plus" @click="create">{{
          topics.length > 0 ? 'New producer' : 'New topic'
        }}</UiButton>
      </template>
    </EmptyState>
  </UiPage>
</template>

<style scoped>
.panels {
  display: grid;
  grid-template-columns: clamp(320px, 34%, 440px) minmax(0, 1fr);
  align-items: start;
  gap: 14px;
}
@container (width < 860px) {
  .panels {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>
