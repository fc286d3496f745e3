<script setup lang="ts">
defineProps<{ title: string }>();
</script>

<template>
  <section :aria-label="title">
    <h3 class="caption">{{ title }}</h3>
    <slot />
  </section>
</template>

<style scoped>
section {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: 6px;
}
</style>
