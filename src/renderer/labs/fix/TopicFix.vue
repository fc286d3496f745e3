<script setup lang="ts">
import type { Setup } from '../../../shared/labs/setup.ts';
import { TOPIC_SETTINGS } from '../../../shared/settings/topic.ts';
import { openSettings, type Allows } from '../../settings/allows.ts';
import SettingsEditor from '../../settings/SettingsEditor.vue';
import NumberField from '../../ui/NumberField.vue';
import UiField from '../../ui/UiField.vue';
import { useQuery } from '../../workbench/use-query.ts';
import { t } from './words.ts';

defineProps<{ allows: Allows }>();
const topic = defineModel<Setup['topics'][string]>({ required: true });

const FEATURED = ['min.insync.replicas', 'unclean.leader.election.enable', 'cleanup.policy', 'retention.ms'];

const defaults = useQuery('describeTopicDefaults', () => ({}));

/** A Chinese keyboard's commas and semicolons are the same as any other's. */
function readReplicas(event: Event): void {
  const input = event.target as HTMLInputElement;
  const text = input.value.normalize('NFKC');
  input.setCustomValidity(/^[\d\s,;、]*$/.test(text) ? '' : t.replicasMistake);
  const replicas = text
    .split(';')
    .flatMap((ids) => (/\d/.test(ids) ? [(ids.match(/\d+/g) ?? []).map(Number)] : []));
  topic.value = { ...topic.value, replicas: replicas.length > 0 ? replicas : undefined };
}

const givenReplicas = topic.value.replicas?.map((ids) => ids.join(',')).join('; ');
</script>

<template>
  <div v-if="['partitions', 'replicationFactor', 'replicas'].some((field) => allows(field))" class="columns">
    <template v-for="field in ['partitions', 'replicationFactor'] as const" :key="field">
      <NumberField
        v-if="allows(field)"
        :label="t[field]"
        optional
        :model-value="topic[field]"
        @update:model-value="topic = { ...topic, [field]: $event }"
      />
    </template>
    <UiField v-if="allows('replicas')" v-slot="field" :label="t.replicas" :hint="t.replicasHint">
      <input v-bind="field" class="input mono" :defaultValue="givenReplicas" @input="readReplicas" />
    </UiField>
  </div>
  <SettingsEditor
    :table="openSettings(TOPIC_SETTINGS, allows)"
    :inherited="defaults.value"
    :featured="FEATURED"
    :model-value="topic.settings"
    @update:model-value="topic = { ...topic, settings: $event }"
  />
</template>
