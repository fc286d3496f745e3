<script setup lang="ts">
import { shallowRef } from 'vue';
import { BROKER_SETTINGS } from '../../shared/settings/broker.ts';
import { changesBetween } from '../settings/changes.ts';
import SettingsEditor from '../settings/SettingsEditor.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench, useWorld } from '../workbench/store.ts';

const workbench = useWorkbench();
const saved = useWorld().value.cluster.overrides;

const overrides = shallowRef(saved);
const submit = () =>
  workbench.run({ type: 'broker.configure', settings: changesBetween(saved, overrides.value) });
</script>

<template>
  <UiDialog
    title="Broker settings"
    description="They hold for every broker. Those that Kafka can change while it runs can be changed here."
    wide
    :submit
    submit-label="Save"
  >
    <SettingsEditor v-model="overrides" :table="BROKER_SETTINGS" :locked="({ dynamic }) => !dynamic" />
  </UiDialog>
</template>
