<script setup lang="ts">
import { ref } from 'vue';
import TextField from '../../ui/TextField.vue';
import UiDialog from '../../ui/UiDialog.vue';
import { fileNameFor, saveFile } from '../../workbench/files.ts';
import { useLabs } from '../store.ts';
import { t } from './words.ts';

const labs = useLabs();
const title = ref('');

async function submit(): Promise<void> {
  const words = title.value.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['lab'];
  const name = fileNameFor('lab', words.join('-').slice(0, 60));
  saveFile(name, await labs.call('recordLab', { title: title.value }));
}
</script>

<template>
  <UiDialog :title="t.saveTitle" :description="t.saveMeaning" :submit :submit-label="t.saveFile">
    <TextField v-model="title" :label="t.labTitle" required maxlength="300" />
  </UiDialog>
</template>
