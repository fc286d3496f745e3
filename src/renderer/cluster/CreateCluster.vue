<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue';
import { CONTROLLER_ID, DEFAULT_PORT, DEFAULT_RACKS } from '../../shared/cluster/spec.ts';
import { BROKER_SETTINGS, startingOverrides } from '../../shared/settings/broker.ts';
import type { Overrides } from '../../shared/settings/setting.ts';
import SettingsEditor from '../settings/SettingsEditor.vue';
import logo from '../shell/logo.svg';
import ActionError from '../ui/ActionError.vue';
import NumberField from '../ui/NumberField.vue';
import SegmentedField from '../ui/SegmentedField.vue';
import UiButton from '../ui/UiButton.vue';
import { useAction } from '../ui/use-action.ts';
import { useWorkbench } from '../workbench/store.ts';
import RackPlanner from './RackPlanner.vue';

/** It stays mounted while the cluster opens, so that a refusal finds the form as it was filled in. */
defineProps<{ opening: boolean }>();

const CONTROLLERS = [
  { value: false, label: 'Apart', hint: `Node ${CONTROLLER_ID}, as in production.` },
  { value: true, label: 'On a broker', hint: 'The role moves while a majority is alive.' },
];
const FEATURED = ['default.replication.factor', 'min.insync.replicas', 'broker.session.timeout.ms'];

const workbench = useWorkbench();
const action = useAction();

const racks = ref([...DEFAULT_RACKS]);
const combined = ref(false);
const port = ref(DEFAULT_PORT);
const settings = shallowRef<Overrides>({});
const portHint = computed(() =>
  port.value
    ? `On 127.0.0.1, up to ${port.value + racks.value.length - 1}. With 0, free ports are picked.`
    : 'Each broker takes a free port and keeps it.',
);

function create(): void {
  const spec = { racks: racks.value, combined: combined.value, port: port.value, settings: settings.value };
  void action.run(() => workbench.call('createCluster', spec));
}
</script>

<template>
  <p v-if="opening && !action.busy && !action.error" class="faint opening" role="status">
    Opening the cluster…
  </p>
  <form v-else class="stack create" @submit.prevent="create">
    <header class="row">
      <img :src="logo" alt="" width="40" height="40" />
      <div>
        <h1>Create a cluster</h1>
        <p class="soft">Real Kafka-compatible brokers on this machine, for you to use and to break.</p>
      </div>
    </header>
    <div class="card stack choices">
      <RackPlanner v-model="racks" />
      <div class="columns">
        <SegmentedField v-model="combined" label="Controller" :choices="CONTROLLERS" />
        <NumberField v-model="port" label="First port" :hint="portHint" />
      </div>
      <SettingsEditor
        v-model="settings"
        :table="BROKER_SETTINGS"
        :inherited="startingOverrides(racks.length)"
        :featured="FEATURED"
      />
      <ActionError :action />
      <UiButton class="push" type="submit" variant="primary" :disabled="action.busy">Create cluster</UiButton>
    </div>
  </form>
</template>

<style scoped>
.opening {
  margin: auto;
  animation: appear 200ms 300ms backwards;
}
.create {
  gap: 20px;
  width: 760px;
  margin: 0 auto;
  padding: 8vh var(--gutter) 40px;
}
header {
  gap: 14px;
}
h1 {
  font-size: 20px;
  line-height: 24px;
  letter-spacing: -0.02em;
}
.choices {
  gap: 18px;
  padding: var(--gutter);
}
</style>
