<script setup lang="ts">
import CheckField from '../ui/CheckField.vue';
import UiField from '../ui/UiField.vue';

defineProps<{ label: string; /** What null means here. */ absent: string; rows: number }>();
const text = defineModel<string | null>({ required: true });
</script>

<template>
  <UiField :label>
    <template #aside>
      <CheckField
        :label="absent"
        :model-value="text === null"
        @update:model-value="text = $event ? null : ''"
      />
    </template>
    <template #default="field">
      <component
        :is="rows > 1 ? 'textarea' : 'input'"
        v-bind="field"
        class="input mono"
        :rows="rows > 1 ? rows : undefined"
        spellcheck="false"
        autocomplete="off"
        :value="text ?? ''"
        :placeholder="text === null ? 'null' : 'empty'"
        @input="text = ($event.target as HTMLInputElement).value"
      />
    </template>
  </UiField>
</template>
