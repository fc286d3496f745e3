<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue';
import { DEFAULT_CLUSTER_NAME, DEFAULT_PORT, DEFAULT_RACKS } from '../../shared/cluster/spec.ts';
import { freeName } from '../../shared/free-name.ts';
import { BROKER_SETTINGS, startingOverrides } from '../../shared/settings/broker.ts';
import type { Overrides } from '../../shared/settings/setting.ts';
import SettingsEditor from '../settings/SettingsEditor.vue';
import ActionError from '../ui/ActionError.vue';
import NumberField from '../ui/NumberField.vue';
import SegmentedField from '../ui/SegmentedField.vue';
import TextField from '../ui/TextField.vue';
import UiDialog from '../ui/UiDialog.vue';
import UiNotice from '../ui/UiNotice.vue';
import { useWorkbench } from '../workbench/store.ts';
import PortOffer from './PortOffer.vue';
import RackPlanner from './RackPlanner.vue';
import { t } from './words.ts';

const FEATURED = ['default.replication.factor', 'min.insync.replicas', 'broker.session.timeout.ms'];
/** The first cluster is offered 9092, the second 9192, and so on. */
const PORTS_APART = 100;

const workbench = useWorkbench();
const taken = workbench.state.scopes.filter(({ kind }) => kind === 'cluster').map(({ name }) => name);

const name = ref(freeName(DEFAULT_CLUSTER_NAME, taken));
const racks = ref([...DEFAULT_RACKS]);
const combined = ref(false);
const port = ref(DEFAULT_PORT + PORTS_APART * taken.length);
const settings = shallowRef<Overrides>({});

const controllers = computed(() => [
  { value: false, ...t.apart },
  { value: true, ...t.combined },
]);
const portHint = computed(() => (port.value ? t.lastPort(port.value + racks.value.length - 1) : t.anyPorts));

async function create(): Promise<void> {
  const scopeId = await workbench.call('createCluster', {
    name: name.value,
    racks: racks.value,
    combined: combined.value,
    port: port.value,
    settings: settings.value,
  });
  await workbench.view(scopeId);
}

function retryOn(free: number, send: () => unknown): void {
  port.value = free;
  send();
}
</script>

<template>
  <UiDialog :title="t.createTitle" :submit="create" :submit-label="t.create" wide>
    <div class="columns">
      <TextField v-model="name" :label="t.name" required />
      <NumberField v-model="port" :label="t.firstPort" :hint="portHint" />
      <SegmentedField v-model="combined" :label="t.controller" :choices="controllers" />
    </div>
    <RackPlanner v-model="racks" />
    <SettingsEditor
      v-model="settings"
      :table="BROKER_SETTINGS"
      :inherited="startingOverrides(racks.length)"
      :featured="FEATURED"
    />
    <template #refusal="{ action, send }">
      <UiNotice v-if="action.failure?.takenPort" tone="warn" role="alert" class="taken">
        {{ action.error }}
        <template #action>
          <PortOffer
            :taken="action.failure.takenPort"
            :count="racks.length"
            small
            @accept="retryOn($event, send)"
          />
        </template>
      </UiNotice>
      <ActionError v-else :action />
    </template>
  </UiDialog>
</template>

<style scoped>
.taken > :deep(button) {
  margin: -3px -6px -3px 0;
}
</style>
