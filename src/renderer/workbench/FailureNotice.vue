<script setup lang="ts">
import type { Failure } from '../../shared/outcome.ts';
import UiNotice from '../ui/UiNotice.vue';
import { wordFailure } from './store.ts';

/** Why a query has no answer. */
defineProps<{ failure: Failure }>();
</script>

<template>
  <UiNotice tone="bad" role="alert">{{ wordFailure(failure) }}</UiNotice>
</template>
