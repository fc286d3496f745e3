<script setup lang="ts">
import type { ImportPlan } from '../../shared/api/record-files.ts';
import { importNotes } from '../../shared/record-file-words.ts';
import { language } from '../language.ts';
import PayloadText from '../records/PayloadText.vue';
import UiNotice from '../ui/UiNotice.vue';
import { shared, t } from './words.ts';

defineProps<{ plan: ImportPlan }>();
</script>

<template>
  <strong role="status">{{ t.found(plan.records, shared.formats[plan.format]) }}</strong>
  <div v-if="plan.records > 0" class="card clipped">
    <table class="table fixed" :aria-label="t.preview">
      <thead>
        <tr>
          <th v-for="(label, column) in t.columns" :key="column" :class="column">{{ label }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ line, key, value, partition } in plan.samples" :key="line">
          <td class="soft">{{ line }}</td>
          <td><PayloadText :payload="key" /></td>
          <td><PayloadText :payload="value" /></td>
          <td>{{ partition ?? t.any }}</td>
        </tr>
      </tbody>
    </table>
  </div>
  <UiNotice
    v-for="note in importNotes(plan, language)"
    :key="note"
    :tone="plan.isNewTopic ? 'neutral' : 'warn'"
  >
    {{ note }}
  </UiNotice>
</template>

<style scoped>
.line {
  width: 60px;
}
.key {
  width: 28%;
}
.partition {
  width: 90px;
}
</style>
