<script setup lang="ts">
import { ref, shallowRef } from 'vue';
import type { Overrides } from '../../shared/settings/setting.ts';
import { TOPIC_SETTINGS } from '../../shared/settings/topic.ts';
import { MAX_PARTITIONS } from '../../shared/cluster/admin-commands.ts';
import SettingsEditor from '../settings/SettingsEditor.vue';
import NumberField from '../ui/NumberField.vue';
import TextField from '../ui/TextField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench, useWorld } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import { t } from './action-words.ts';
import { t as nouns } from './words.ts';

const FEATURED = ['min.insync.replicas', 'unclean.leader.election.enable', 'cleanup.policy', 'retention.ms'];

const workbench = useWorkbench();
const { brokers, overrides } = useWorld().value.cluster;
const defaults = useQuery('describeTopicDefaults', () => ({}));

const name = ref('');
const partitions = ref(Number(overrides['num.partitions'] ?? 3));
const replicationFactor = ref(Number(overrides['default.replication.factor'] ?? 1));
const settings = shallowRef<Overrides>({});

const submit = () =>
  workbench.run({
    type: 'topic.create',
    topic: name.value,
    partitions: partitions.value,
    replicationFactor: replicationFactor.value,
    settings: settings.value,
  });
</script>

<template>
  <UiDialog :title="nouns.newTopic" wide :submit :submit-label="t.create.submit">
    <div class="columns first-wide">
      <TextField v-model="name" :label="nouns.name" required :hint="t.create.nameHint" />
      <NumberField v-model="partitions" :label="nouns.partitions" min="1" :max="MAX_PARTITIONS" />
      <NumberField
        v-model="replicationFactor"
        :label="t.factor.label"
        min="1"
        :hint="t.create.ofBrokers(brokers.length)"
      />
    </div>
    <SettingsEditor
      v-model="settings"
      :table="TOPIC_SETTINGS"
      :inherited="defaults.value"
      :featured="FEATURED"
    />
  </UiDialog>
</template>
