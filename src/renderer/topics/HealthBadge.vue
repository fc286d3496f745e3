<script setup lang="ts">
import UiBadge from '../ui/UiBadge.vue';
import type { Trouble } from './health.ts';
import { t } from './words.ts';

defineProps<{ trouble: Trouble | undefined }>();
</script>

<template>
  <UiBadge :tone="trouble?.tone ?? 'good'" :title="trouble?.meaning">{{
    trouble?.label ?? t.inSync
  }}</UiBadge>
</template>
