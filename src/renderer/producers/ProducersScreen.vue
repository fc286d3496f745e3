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
import ProducerDialog from './ProducerDialog.vue';
import ProducerPage from './ProducerPage.vue';
import { t } from './words.ts';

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
    note: each.state === 'idle' ? undefined : t.states[each.state],
  })),
);
const create = (): void => dialogs.open(topics.value.length > 0 ? ProducerDialog : CreateTopicDialog, {});
</script>

<template>
  <UiPage :title="t.producers">
    <template v-if="producer" #actions>
      <UiButton :icon="Plus" @click="create">{{ t.newProducer }}</UiButton>
    </template>
    <template v-if="producer" #bar><UiTabs :label="t.producers" :tabs /></template>

    <ProducerPage v-if="producer" :key="producer.spec.name" :producer />
    <EmptyState v-else :icon="Send" :title="t.none">
      {{ t.about }} {{ topics.length === 0 ? t.needsTopic : '' }}
      <template #actions>
        <UiButton variant="primary" :icon="Plus" @click="create">
          {{ topics.length > 0 ? t.newProducer : t.newTopic }}
        </UiButton>
      </template>
    </EmptyState>
  </UiPage>
</template>
