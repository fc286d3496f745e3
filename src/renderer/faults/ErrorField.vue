<script setup lang="ts">
import { computed } from 'vue';
import { ErrorCode, isRetriable } from '../../shared/error-codes.ts';
import SelectField from '../ui/SelectField.vue';
import { t } from './words.ts';

const errorCode = defineModel<number>({ required: true });

const choices = computed(() =>
  Object.entries<number>(ErrorCode)
    .filter(([, code]) => code !== ErrorCode.NONE)
    .map(([name, code]) => ({
      value: code,
      label: `${name} (${code})`,
      hint: isRetriable(code) ? t.retriable : t.notRetriable,
    })),
);
</script>

<template>
  <SelectField v-model="errorCode" :label="t.error" :choices />
</template>
