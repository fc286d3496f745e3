<script setup lang="ts">
import { ref, shallowRef } from 'vue';
import type { ProducerSpec } from '../../shared/actors/producer.ts';
import { useRoute } from '../shell/route.ts';
import TopicField from '../topics/TopicField.vue';
import { useTopicNames } from '../topics/use-topic-names.ts';
import TextField from '../ui/TextField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useActorName } from '../workbench/names.ts';
import ProducerSettings from './ProducerSettings.vue';
import { useProducers } from './store.ts';
import { t } from './words.ts';

/** With `spec` it changes a producer, and otherwise makes one. */
const props = defineProps<{ spec?: ProducerSpec; topic?: string }>();

const route = useRoute();
const producers = useProducers();

const { name, claim } = useActorName('writer', props.spec?.name);
const chosenTopic = ref(props.spec?.topic ?? props.topic ?? useTopicNames().value[0] ?? '');
const settings = shallowRef(props.spec?.settings ?? {});

async function submit(): Promise<void> {
  const spec = {
    ...props.spec,
    name: claim(),
    topic: chosenTopic.value,
    settings: settings.value,
  };
  await producers.save(spec);
  if (!props.spec) route.go('producers', spec.name);
}
</script>

<template>
  <UiDialog
    :title="spec ? t.settingsOf(spec.name) : t.newProducer"
    wide
    :submit
    :submit-label="spec ? t.save : t.create"
  >
    <div class="columns">
      <TextField v-model="name" :label="t.name" required :disabled="!!spec" :hint="t.nameHint" />
      <TopicField v-model="chosenTopic" />
    </div>
    <ProducerSettings v-model="settings" />
  </UiDialog>
</template>
