<script setup lang="ts">
import { computed, ref } from 'vue';
import type { FunctionKindName } from '../../../shared/actors/producer.ts';
import TextField from '../../ui/TextField.vue';
import UiDialog from '../../ui/UiDialog.vue';
import type { Library } from './use-library.ts';
import { t } from './words.ts';

const { library, kind, code } = defineProps<{ library: Library; kind: FunctionKindName; code: string }>();

const name = ref('');
const isTaken = computed(() => library.saved.value.some((saved) => saved.name === name.value.trim()));
const submit = () => library.change({ type: 'producer.save-function', kind, name: name.value, code });
</script>

<template>
  <UiDialog :title="t.saveTitle" :submit :submit-label="isTaken ? t.replace : t.save">
    <TextField v-model="name" :label="t.name" required :hint="isTaken ? t.replaceHint : t.saveHint" />
  </UiDialog>
</template>
