<script setup lang="ts">
import { shallowRef } from 'vue';
import { BROKER_SETTINGS } from '../../shared/settings/broker.ts';
import { changesBetween } from '../settings/changes.ts';
import SettingsEditor from '../settings/SettingsEditor.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench, useWorld } from '../workbench/store.ts';
import { t } from './words.ts';

const workbench = useWorkbench();
const saved = useWorld().value.cluster.overrides;

const overrides = shallowRef(saved);
const submit = () =>
  workbench.run({ type: 'broker.configure', settings: changesBetween(saved, overrides.value) });
</script>

<template>
  <UiDialog :title="t.settings" :description="t.settingsScope" wide :submit :submit-label="t.save">
    <SettingsEditor v-model="overrides" :table="BROKER_SETTINGS" :locked="({ dynamic }) => !dynamic" />
  </UiDialog>
</template>
