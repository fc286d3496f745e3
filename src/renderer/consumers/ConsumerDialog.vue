<script setup lang="ts">
import { shallowRef, watch } from 'vue';
import { consumerSchema, withSettings, type ConsumerSpec } from '../../shared/actors/consumer.ts';
import { freeName } from '../../shared/free-name.ts';
import type { Failure } from '../../shared/outcome.ts';
import { useRoute } from '../shell/route.ts';
import { useTopicNames } from '../topics/use-topic-names.ts';
import TextField from '../ui/TextField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useActorName } from '../workbench/names.ts';
import { useWorkbench, wordFailure } from '../workbench/store.ts';
import ConsumerFields from './ConsumerFields.vue';
import { t } from './form-words.ts';
import { useConsumers } from './store.ts';

/** With `spec` it changes a consumer. Otherwise it makes one. */
const { spec, topic } = defineProps<{ spec?: ConsumerSpec; topic?: string }>();

const route = useRoute();
const workbench = useWorkbench();
const topicNames = useTopicNames();

const { name, claim } = useActorName('reader', spec?.name);
const start =
  spec ?? consumerSchema.parse({ name: name.value, topics: [topic ?? topicNames.value[0] ?? 'events'] });
const groups = useConsumers().groups.map((group) => group.name);
const form = shallowRef({ ...start, group: start.group || freeName('readers', groups) });
const failure = shallowRef<Failure>();

// An instance id that was taken from the name follows it.
watch(name, (now, before) => {
  const { settings } = form.value;
  if (settings['group.instance.id'] === before)
    form.value = { ...form.value, settings: withSettings(settings, { 'group.instance.id': now }) };
});

async function submit(): Promise<void> {
  const { shape, topics, group } = form.value;
  const hasGroup = shape !== 'low-level';
  const consumer = { ...form.value, name: claim(), topics: hasGroup ? topics : topics.slice(0, 1) };
  const outcome = await workbench.ask('run', { type: 'consumer.save', consumer });
  failure.value = outcome.ok ? undefined : outcome.failure;
  if (failure.value) throw new Error(wordFailure(failure.value));
  await workbench.refresh();
  if (route.screen !== 'stage') route.go('consumers', hasGroup ? group.trim() : '');
}
</script>

<template>
  <UiDialog
    :title="spec ? t.settingsOf(spec.name) : t.newConsumer"
    wide
    :submit
    :submit-label="spec ? t.save : t.create"
  >
    <ConsumerFields
      :spec="{ ...form, name }"
      :failure="failure?.line ? failure : undefined"
      @change="form = $event"
    >
      <TextField v-model="name" :label="t.name" required :disabled="!!spec" />
    </ConsumerFields>
  </UiDialog>
</template>
