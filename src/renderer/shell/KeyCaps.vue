<script setup lang="ts">
defineProps<{ keys: readonly string[] }>();
</script>

<template>
  <span class="keys">
    <kbd v-for="key in keys" :key>{{ key }}</kbd>
  </span>
</template>

<style scoped>
.keys {
  display: inline-flex;
  flex: none;
  gap: 3px;
}
</style>
