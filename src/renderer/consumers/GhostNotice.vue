<script setup lang="ts">
import { Hourglass } from '@lucide/vue';
import type { ConsumerStatus } from '../../shared/actors/consumer.ts';
import UiNotice from '../ui/UiNotice.vue';

defineProps<{ consumer: ConsumerStatus }>();
</script>

<template>
  <UiNotice v-if="consumer.ghost" tone="warn" :icon="Hourglass" role="timer" aria-label="Waiting">
    The group holds the dead member's partitions until its session ends, in about
    <strong class="number">{{ Math.ceil(consumer.ghost.expiresInMs / 1000) }} s</strong>.
  </UiNotice>
</template>
