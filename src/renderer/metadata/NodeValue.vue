<script setup lang="ts">
import { computed } from 'vue';
import type { Row } from './rows.ts';

/** A node's value, with the fields that have changed marked. */
const { row } = defineProps<{ row: Row }>();

const pieces = computed(() => {
  const earlier = row.change === 'changed' ? row.before?.value.split(/( )/) : undefined;
  return row.node.value.split(/( )/).map((text) => ({ text, isNew: earlier?.includes(text) === false }));
});
</script>

<template>
  <code>
    <component :is="isNew ? 'mark' : 'span'" v-for="({ text, isNew }, index) in pieces" :key="index">{{
      text
    }}</component>
  </code>
</template>

<style scoped>
mark {
  background: none;
  color: var(--text);
  font-weight: 600;
  text-decoration: underline var(--warn);
  text-underline-offset: 3px;
}
</style>
