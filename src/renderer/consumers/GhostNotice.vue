<script setup lang="ts">
import { Hourglass } from '@lucide/vue';
import type { ConsumerStatus } from '../../shared/actors/consumer.ts';
import UiNotice from '../ui/UiNotice.vue';
import { t } from './words.ts';

defineProps<{ consumer: ConsumerStatus }>();
</script>

<template>
  <UiNotice v-if="consumer.ghost" tone="warn" :icon="Hourglass" role="timer" :aria-label="t.waiting">
    {{ t.ghost(Math.ceil(consumer.ghost.expiresInMs / 1000)) }}
  </UiNotice>
</template>
