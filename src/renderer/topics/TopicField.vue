<script setup lang="ts">
import { computed } from 'vue';
import { choicesOf } from '../ui/choice.ts';
import SelectField from '../ui/SelectField.vue';
import { useTopicNames } from './use-topic-names.ts';
import { t } from './words.ts';

const topic = defineModel<string>({ required: true });

const names = useTopicNames();
// An actor keeps its topic when that is deleted.
const choices = computed(() => choicesOf([...new Set([...names.value, topic.value])]));
</script>

<template>
  <SelectField v-model="topic" :label="t.topic" :choices required />
</template>
