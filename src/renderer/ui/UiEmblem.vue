<script setup lang="ts">
import type { Component } from 'vue';
import type { Tone } from './tone.ts';

defineProps<{ icon: Component; tone: Tone }>();
</script>

<template>
  <span class="emblem" :data-tone="tone"><component :is="icon" /></span>
</template>

<style scoped>
.emblem {
  display: grid;
  flex: none;
  place-items: center;
  width: 36px;
  height: 36px;
  border-radius: 8px;
  background: var(--tone-wash);
  color: var(--tone);
}
.lucide {
  width: 18px;
  height: 18px;
}
</style>
