<script setup lang="ts">
import ProgressBar from '../ui/ProgressBar.vue';
import UiButton from '../ui/UiButton.vue';
import type { Job } from './use-job.ts';
import { t } from './words.ts';

defineProps<{ job: Job }>();
</script>

<template>
  <div v-if="job.fraction !== undefined" class="row">
    <ProgressBar class="grow" :label="t.progress" :fraction="job.fraction" />
    <span class="caption number">{{ Math.floor(job.fraction * 100) }}%</span>
    <UiButton small @click="job.cancel()">{{ t.stop }}</UiButton>
  </div>
</template>
