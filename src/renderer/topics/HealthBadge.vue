<script setup lang="ts">
import UiBadge from '../ui/UiBadge.vue';
import type { Trouble } from './health.ts';

defineProps<{ trouble: Trouble | undefined }>();
</script>

<template>
  <UiBadge :tone="trouble?.tone ?? 'good'" :title="trouble?.meaning">{{
    trouble?.label ?? 'In sync'
  }}</UiBadge>
</template>
