<script setup lang="ts">
defineProps<{ label: string }>();
const checked = defineModel<boolean>({ required: true });
</script>

<template>
  <label class="check"><input v-model="checked" type="checkbox" />{{ label }}</label>
</template>

<style scoped>
.check {
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 6px;
  color: var(--text-soft);
  font-size: var(--size-small);
  cursor: pointer;
}
</style>
