<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue';
import { consumerSchema, withSettings, type ConsumerSpec } from '../../shared/actors/consumer.ts';
import type { Failure } from '../../shared/outcome.ts';
import { CONSUMER_SETTINGS } from '../../shared/settings/consumer.ts';
import { actorTable } from '../settings/actor-table.ts';
import SettingsEditor from '../settings/SettingsEditor.vue';
import { useRoute } from '../shell/route.ts';
import { useTopicNames } from '../topics/use-topic-names.ts';
import { choicesOf } from '../ui/choice.ts';
import NumberField from '../ui/NumberField.vue';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { freeName, useActorName } from '../workbench/names.ts';
import { useWorkbench, wordFailure } from '../workbench/store.ts';
import { t } from './form-words.ts';
import ProgramFields from './ProgramFields.vue';
import ReadingFields from './ReadingFields.vue';
import { useConsumers } from './store.ts';
import TopicChoices from './TopicChoices.vue';
import TransformField from './TransformField.vue';

/** With `spec` it changes a consumer. Otherwise it makes one. */
const { spec, topic } = defineProps<{ spec?: ConsumerSpec; topic?: string }>();

const TABLE = actorTable(CONSUMER_SETTINGS);
const FEATURED = [
  'session.timeout.ms',
  'heartbeat.interval.ms',
  'auto.commit.interval.ms',
  'max.poll.records',
];

const route = useRoute();
const workbench = useWorkbench();
const topicNames = useTopicNames();

const { name, claim } = useActorName('reader', spec?.name);
const start =
  spec ?? consumerSchema.parse({ name: name.value, topics: [topic ?? topicNames.value[0] ?? 'events'] });
const groups = useConsumers().groups.map((group) => group.name);
const form = ref({
  ...start,
  topics: [...start.topics],
  group: start.group || freeName('readers', groups),
  output: { topic: `${start.topics[0]}-out`, transactional: false, transform: undefined, ...start.output },
});
const failure = shallowRef<Failure>();

const hasGroup = computed(() => form.value.shape !== 'low-level');
const isProducing = computed(() => form.value.shape === 'consume-transform-produce');
const firstTopic = computed({
  get: () => form.value.topics[0] ?? '',
  set: (chosen) => (form.value.topics = [chosen]),
});

// An instance id that was taken from the name follows it.
watch(name, (now, before) => {
  const { settings } = form.value;
  if (settings['group.instance.id'] === before)
    form.value.settings = withSettings(settings, { 'group.instance.id': now });
});

async function submit(): Promise<void> {
  const { output, topics, group } = form.value;
  const consumer = {
    ...form.value,
    name: claim(),
    topics: hasGroup.value ? topics : topics.slice(0, 1),
    output: isProducing.value ? output : undefined,
  };
  const outcome = await workbench.ask('run', { type: 'consumer.save', consumer });
  failure.value = outcome.ok ? undefined : outcome.failure;
  if (failure.value) throw new Error(wordFailure(failure.value));
  if (route.screen !== 'stage') route.go('consumers', hasGroup.value ? group.trim() : '');
}
</script>

<template>
  <UiDialog
    :title="spec ? t.settingsOf(spec.name) : t.newConsumer"
    wide
    :submit
    :submit-label="spec ? t.save : t.create"
  >
    <div class="fields">
      <TextField v-model="name" :label="t.name" required :disabled="!!spec" />
      <TextField v-if="hasGroup" v-model="form.group" :label="t.group" required />
      <template v-else>
        <SelectField v-model="firstTopic" :label="t.topic" :choices="choicesOf(topicNames)" required />
        <NumberField v-model="form.partition" :label="t.partition" />
      </template>
      <TextField v-if="isProducing" v-model="form.output.topic" :label="t.outputTopic" required />
    </div>
    <TopicChoices v-if="hasGroup" v-model="form.topics" />
    <div class="fields">
      <ProgramFields :spec="form" @change="Object.assign(form, $event)">
        <NumberField v-model="form.workMs" :label="t.work" />
      </ProgramFields>
    </div>
    <TransformField
      v-if="isProducing"
      v-model="form.output.transform"
      :failure="failure?.line ? failure : undefined"
    />
    <div class="fields apart">
      <ReadingFields v-model="form.settings" :name :has-group />
    </div>
    <SettingsEditor
      v-model="form.settings"
      :table="TABLE"
      :featured="hasGroup ? FEATURED : ['max.poll.records']"
    />
  </UiDialog>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 12px;
}
.apart {
  padding-top: 14px;
  border-top: 1px solid var(--line);
}
</style>
