<script setup lang="ts">
import { useId } from 'vue';

defineProps<{ label: string; hint?: string }>();

const id = useId();
</script>

<template>
  <div class="field">
    <div class="row heading">
      <label :for="id">{{ label }}</label>
      <slot name="aside" />
    </div>
    <slot v-bind="{ id, 'aria-describedby': hint && `${id}-hint` }" />
    <p v-if="hint" :id="`${id}-hint`" class="hint">{{ hint }}</p>
  </div>
</template>

<style scoped>
.field {
  display: flex;
  flex-direction: column;
  gap: 4px;
  min-width: 0;
}
.heading {
  justify-content: space-between;
  font-size: var(--size-small);
}
label {
  color: var(--text-soft);
  font-weight: 500;
}
</style>
