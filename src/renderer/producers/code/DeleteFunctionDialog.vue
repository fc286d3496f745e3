<script setup lang="ts">
import { ref } from 'vue';
import type { FunctionKindName } from '../../../shared/actors/producer.ts';
import { choicesOf } from '../../ui/choice.ts';
import SelectField from '../../ui/SelectField.vue';
import UiDialog from '../../ui/UiDialog.vue';
import type { Library } from './use-library.ts';
import { t } from './words.ts';

const { library, kind } = defineProps<{ library: Library; kind: FunctionKindName }>();

const choices = choicesOf(library.saved.value.map((saved) => saved.name));
const name = ref(choices[0]?.value ?? '');
const submit = () => library.change({ type: 'producer.delete-function', kind, name: name.value });
</script>

<template>
  <UiDialog :title="t.deleteTitle" danger :submit :submit-label="t.delete">
    <SelectField v-model="name" :label="t.function" :choices :hint="t.deleteHint" />
  </UiDialog>
</template>
