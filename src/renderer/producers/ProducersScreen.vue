<script setup lang="ts">
import { Plus, Send } from '@lucide/vue';
import { computed } from 'vue';
import { hrefOf, useRoute } from '../shell/route.ts';
import { useNewActor } from '../topics/use-new-actor.ts';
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
const creation = useNewActor(ProducerDialog, () => t.newProducer);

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
</script>

<template>
  <UiPage :title="t.producers">
    <template v-if="producer" #actions>
      <UiButton :icon="Plus" @click="creation.open">{{ creation.label }}</UiButton>
    </template>
    <template v-if="producer" #bar><UiTabs :label="t.producers" :tabs /></template>

    <ProducerPage v-if="producer" :key="producer.spec.name" :producer />
    <EmptyState v-else :icon="Send" :title="t.none">
      {{ t.about }} {{ creation.needsTopic ? t.needsTopic : '' }}
      <template #actions>
        <UiButton variant="primary" :icon="Plus" @click="creation.open">{{ creation.label }}</UiButton>
      </template>
    </EmptyState>
  </UiPage>
</template>
