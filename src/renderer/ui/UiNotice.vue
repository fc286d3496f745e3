<script setup lang="ts">
import { CircleAlert, CircleCheck, Info, TriangleAlert } from '@lucide/vue';
import type { Component } from 'vue';
import type { Tone } from './tone.ts';

const { tone = 'neutral' } = defineProps<{ tone?: Tone; icon?: Component }>();

const ICONS: Partial<Record<Tone, Component>> = { bad: CircleAlert, warn: TriangleAlert, good: CircleCheck };
</script>

<template>
  <div class="notice" :data-tone="tone">
    <component :is="icon ?? ICONS[tone] ?? Info" class="toned" />
    <div class="grow"><slot /></div>
    <slot name="action" />
  </div>
</template>

<style scoped>
.notice {
  display: flex;
  align-items: flex-start;
  gap: 8px;
  padding: 7px 10px;
  border: 1px solid var(--tone-line);
  border-radius: var(--radius);
  background: var(--tone-wash);
  font-size: var(--size-small);
  line-height: 18px;
  overflow-wrap: anywhere;
}
.notice > .lucide {
  margin-top: 2px;
}
</style>
