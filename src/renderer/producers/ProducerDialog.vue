<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue';
import type { ProducerSpec } from '../../shared/actors/producer.ts';
import { InvalidSettingError } from '../../shared/settings/parse.ts';
import { PRODUCER_SETTINGS, resolveProducerSettings } from '../../shared/settings/producer.ts';
import { actorTable } from '../settings/actor-table.ts';
import SettingsEditor from '../settings/SettingsEditor.vue';
import { useRoute } from '../shell/route.ts';
import TopicField from '../topics/TopicField.vue';
import { useTopicNames } from '../topics/use-topic-names.ts';
import TextField from '../ui/TextField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useActorName } from '../workbench/names.ts';
import { useProducers } from './store.ts';
import { t } from './words.ts';

/** With `spec` it changes a producer, and otherwise makes one. */
const props = defineProps<{ spec?: ProducerSpec; topic?: string }>();

const TABLE = { ...actorTable(PRODUCER_SETTINGS), 'transactional.id': PRODUCER_SETTINGS['transactional.id'] };
const FEATURED = [
  'acks',
  'enable.idempotence',
  'retries',
  'delivery.timeout.ms',
  'linger.ms',
  'transactional.id',
];

const route = useRoute();
const producers = useProducers();

const { name, claim } = useActorName('writer', props.spec?.name);
const chosenTopic = ref(props.spec?.topic ?? props.topic ?? useTopicNames().value[0] ?? '');
const settings = shallowRef(props.spec?.settings ?? {});

/** Idempotence is on by default only while the other settings allow it. */
const inherited = computed(() => {
  const { 'enable.idempotence': _chosen, ...others } = settings.value;
  try {
    return { 'enable.idempotence': String(resolveProducerSettings(others)['enable.idempotence']) };
  } catch (error) {
    if (error instanceof InvalidSettingError) return undefined;
    throw error;
  }
});

async function submit(): Promise<void> {
  const spec = {
    ...props.spec,
    name: claim(),
    topic: chosenTopic.value,
    settings: settings.value,
  };
  await producers.save(spec);
  route.go('producers', spec.name);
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
    <SettingsEditor v-model="settings" :table="TABLE" :inherited :featured="FEATURED" />
  </UiDialog>
</template>
