<script setup lang="ts">
import { ref } from 'vue';
import TextField from '../../ui/TextField.vue';
import UiDialog from '../../ui/UiDialog.vue';
import { useLabs } from '../store.ts';
import { t } from './words.ts';

const labs = useLabs();
const name = ref(labs.progress?.learner ?? '');

const submit = () => labs.call('setLearner', { name: name.value }).then(labs.load);
</script>

<template>
  <UiDialog :title="t.nameTitle" :description="t.nameMeaning" :submit :submit-label="t.save">
    <TextField v-model="name" :label="t.name" maxlength="100" />
  </UiDialog>
</template>
