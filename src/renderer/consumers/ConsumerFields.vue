<script setup lang="ts">
import { computed } from 'vue';
import type { ConsumerSpec } from '../../shared/actors/consumer.ts';
import type { Failure } from '../../shared/outcome.ts';
import { CONSUMER_SETTINGS } from '../../shared/settings/consumer.ts';
import { actorTable } from '../settings/actor-table.ts';
import { openSettings, type Allows } from '../settings/allows.ts';
import SettingsEditor from '../settings/SettingsEditor.vue';
import { useTopicNames } from '../topics/use-topic-names.ts';
import { choicesOf } from '../ui/choice.ts';
import NumberField from '../ui/NumberField.vue';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';
import { t } from './form-words.ts';
import ProgramFields from './ProgramFields.vue';
import ReadingFields from './ReadingFields.vue';
import TopicChoices from './TopicChoices.vue';
import TransformField from './TransformField.vue';

/** All of a consumer but its name, for which the slot has a place. */
const { spec, allows = () => true } = defineProps<{
  spec: ConsumerSpec;
  allows?: Allows;
  failure?: Failure;
}>();
const emit = defineEmits<{ change: [spec: ConsumerSpec] }>();

const TABLE = actorTable(CONSUMER_SETTINGS);
const FEATURED = [
  'session.timeout.ms',
  'heartbeat.interval.ms',
  'auto.commit.interval.ms',
  'max.poll.records',
];

const topicNames = useTopicNames();
const hasGroup = computed(() => spec.shape !== 'low-level');

/** Only one shape has an output. It is remembered while another is tried. */
let lastOutput = spec.output ?? { topic: `${spec.topics[0]}-out`, transactional: false };

function change(changes: Partial<ConsumerSpec>): void {
  const next = { ...spec, ...changes };
  lastOutput = next.output ?? lastOutput;
  emit('change', { ...next, output: next.shape === 'consume-transform-produce' ? lastOutput : undefined });
}
</script>

<template>
  <div class="fields">
    <slot />
    <TextField
      v-if="hasGroup"
      :label="t.group"
      required
      :disabled="!allows('group')"
      :model-value="spec.group"
      @update:model-value="change({ group: $event })"
    />
    <template v-else>
      <SelectField
        :label="t.topic"
        :choices="choicesOf(topicNames)"
        required
        :disabled="!allows('topics')"
        :model-value="spec.topics[0] ?? ''"
        @update:model-value="change({ topics: [$event] })"
      />
      <NumberField
        :label="t.partition"
        :disabled="!allows('partition')"
        :model-value="spec.partition"
        @update:model-value="change({ partition: $event })"
      />
    </template>
    <TextField
      v-if="spec.output"
      :label="t.outputTopic"
      required
      :disabled="!allows('output', 'topic')"
      :model-value="spec.output.topic"
      @update:model-value="change({ output: { ...lastOutput, topic: $event } })"
    />
  </div>
  <TopicChoices
    v-if="hasGroup && allows('topics')"
    :model-value="spec.topics"
    @update:model-value="change({ topics: $event })"
  />
  <h3>{{ t.programTitle }}</h3>
  <div class="fields">
    <ProgramFields :spec :allows @change="change">
      <NumberField
        :label="t.work"
        :disabled="!allows('workMs')"
        :model-value="spec.workMs"
        @update:model-value="change({ workMs: $event })"
      />
    </ProgramFields>
  </div>
  <TransformField
    v-if="spec.output && allows('output', 'transform')"
    :failure
    :model-value="spec.output.transform"
    @update:model-value="change({ output: { ...lastOutput, transform: $event } })"
  />
  <h3 v-if="allows('settings')">{{ t.readingTitle }}</h3>
  <div v-if="allows('settings')" class="fields">
    <ReadingFields
      :name="spec.name"
      :has-group
      :model-value="spec.settings"
      @update:model-value="change({ settings: $event })"
    />
  </div>
  <SettingsEditor
    :table="openSettings(TABLE, allows)"
    :featured="hasGroup ? FEATURED : ['max.poll.records']"
    :model-value="spec.settings"
    @update:model-value="change({ settings: $event })"
  />
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 12px;
}
h3 {
  margin-bottom: -6px;
  padding-top: 10px;
  border-top: 1px solid var(--line);
}
</style>
