<script setup lang="ts">
import { CaseSensitive, Search, WholeWord } from '@lucide/vue';
import { reactive, ref, watch } from 'vue';
import { RECORD_FIELDS, type RecordField, type RecordFilter } from '../../shared/records.ts';
import UiButton from '../ui/UiButton.vue';
import { t } from './words.ts';

const emit = defineEmits<{ search: [filter: RecordFilter | undefined] }>();

const text = ref('');
const options = reactive({ field: undefined as RecordField | undefined, matchCase: false, whole: false });

function submit(): void {
  const { field, matchCase, whole } = options;
  const fields = field ? [field] : [...RECORD_FIELDS];
  emit('search', text.value === '' ? undefined : { text: text.value, fields, matchCase, whole });
}

watch(options, submit);
watch(text, (typed) => typed === '' && submit());
</script>

<template>
  <form class="row" role="search" @submit.prevent="submit">
    <input
      v-model="text"
      class="input text"
      type="search"
      maxlength="1000"
      spellcheck="false"
      :aria-label="t.search"
      :placeholder="t.search"
    />
    <select v-model="options.field" class="input" :aria-label="t.searchIn">
      <option :value="undefined">{{ t.anywhere }}</option>
      <option v-for="field in RECORD_FIELDS" :key="field" :value="field">{{ t.fields[field] }}</option>
    </select>
    <UiButton
      v-for="(icon, option) in { matchCase: CaseSensitive, whole: WholeWord }"
      :key="option"
      :icon
      :label="t[option]"
      :variant="options[option] ? 'primary' : 'plain'"
      :aria-pressed="options[option]"
      @click="options[option] = !options[option]"
    />
    <UiButton type="submit" :icon="Search" :label="t.search" />
  </form>
</template>

<style scoped>
form {
  flex: 1 1 340px;
  justify-content: end;
  gap: 6px;
}
.text {
  max-width: 360px;
}
select {
  flex: none;
  width: auto;
}
</style>
