<script setup lang="ts">
import UiField from './UiField.vue';

defineOptions({ inheritAttrs: false });
defineProps<{ label: string; hint?: string; optional?: boolean }>();
const number = defineModel<number | undefined>({ required: true });

function read(event: Event): void {
  const { valueAsNumber } = event.target as HTMLInputElement;
  number.value = Number.isNaN(valueAsNumber) ? undefined : valueAsNumber;
}
</script>

<template>
  <UiField v-slot="field" :label :hint>
    <input
      :value="number"
      type="number"
      min="0"
      class="input number"
      :required="!optional"
      v-bind="{ ...field, ...$attrs }"
      @input="read"
    />
  </UiField>
</template>
