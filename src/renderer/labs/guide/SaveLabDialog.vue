<script setup lang="ts">
import { ref } from 'vue';
import { labNameFrom } from '../../../shared/labs/lab.ts';
import TextField from '../../ui/TextField.vue';
import UiDialog from '../../ui/UiDialog.vue';
import { fileNameFor, saveFile } from '../../workbench/files.ts';
import { useLabs } from '../store.ts';
import { t } from './words.ts';

const labs = useLabs();
const title = ref('');

async function submit(): Promise<void> {
  const name = fileNameFor('lab', labNameFrom(title.value));
  saveFile(name, await labs.call('recordLab', { title: title.value }));
}
</script>

<template>
  <UiDialog :title="t.saveTitle" :description="t.saveMeaning" :submit :submit-label="t.saveFile">
    <TextField v-model="title" :label="t.labTitle" required maxlength="300" />
  </UiDialog>
</template>
