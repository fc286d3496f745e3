<script setup lang="ts">
import { computed, reactive } from 'vue';
import { STARTING_CONSUMER_SETTINGS, type ConsumerSpec } from '../../shared/actors/consumer.ts';
import { CONSUMER_SETTINGS } from '../../shared/settings/consumer.ts';
import { actorTable } from '../settings/actor-table.ts';
import SettingsEditor from '../settings/SettingsEditor.vue';
import { useRoute } from '../shell/route.ts';
import TopicField from '../topics/TopicField.vue';
import { useTopicNames } from '../topics/use-topic-names.ts';
import NumberField from '../ui/NumberField.vue';
import SegmentedField from '../ui/SegmentedField.vue';
import TextField from '../ui/TextField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { freeName, useActorName } from '../workbench/names.ts';
import { useWorkbench } from '../workbench/store.ts';
import { COMMITS, SHAPES } from './choices.ts';
import { useConsumers } from './store.ts';

/** With `spec` it changes a consumer. Otherwise it makes one, which can start as a copy of `like`. */
const { spec, like, topic } = defineProps<{ spec?: ConsumerSpec; like?: ConsumerSpec; topic?: string }>();

const TABLE = actorTable(CONSUMER_SETTINGS);
const FEATURED = [
  'auto.offset.reset',
  'session.timeout.ms',
  'heartbeat.interval.ms',
  'auto.commit.interval.ms',
];

const route = useRoute();
const workbench = useWorkbench();

const { name, claim } = useActorName('reader', spec?.name);
const form = reactive<Omit<ConsumerSpec, 'name'>>({
  group: freeName(
    'readers',
    useConsumers().groups.map((group) => group.name),
  ),
  topics: [topic ?? useTopicNames().value[0] ?? ''],
  commit: 'auto',
  shape: 'plain-loop',
  commitCall: 'sync',
  sink: 'append',
  onSinkError: 'retry',
  partition: 0,
  workMs: 0,
  settings: STARTING_CONSUMER_SETTINGS,
  ...(spec ?? like),
});
const firstTopic = computed({
  get: () => form.topics[0] ?? '',
  set: (chosen) => (form.topics = [chosen, ...form.topics.slice(1)]),
});

async function submit(): Promise<void> {
  await workbench.run({ type: 'consumer.save', consumer: { ...form, name: claim() } });
  route.go('consumers', form.group.trim());
}
</script>

<template>
  <UiDialog
    :title="spec ? `Settings of ${spec.name}` : 'New consumer'"
    wide
    :submit
    :submit-label="spec ? 'Save' : 'Create consumer'"
  >
    <div class="columns">
      <TextField v-model="name" label="Name" required :disabled="!!spec" />
      <TextField v-model="form.group" label="Group" required />
      <TopicField v-model="firstTopic" />
    </div>
    <div class="columns">
      <SegmentedField v-model="form.commit" label="Commit" :choices="COMMITS" />
      <SegmentedField v-model="form.shape" label="Shape" :choices="SHAPES" />
      <NumberField
        v-model="form.workMs"
        label="Work on a record (ms)"
        hint="Then its row reaches the sink."
      />
    </div>
    <SettingsEditor v-model="form.settings" :table="TABLE" :featured="FEATURED" />
  </UiDialog>
</template>
