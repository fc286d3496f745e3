<script setup lang="ts">
import { computed } from 'vue';
import type { Payload } from '../../shared/records.ts';
import UiBadge from '../ui/UiBadge.vue';
import { onOneLine, textOf } from './payload.ts';
import { t } from './words.ts';

/** More than a row can show. It is a multiple of 4, so that base64 is cut between bytes. */
const ROW_CHARACTERS = 400;

const { payload } = defineProps<{ payload: Payload | null }>();

const text = computed(
  () => payload && onOneLine(textOf({ ...payload, data: payload.data.slice(0, ROW_CHARACTERS) })),
);
</script>

<template>
  <div class="payload">
    <UiBadge v-if="!payload">{{ t.null }}</UiBadge>
    <UiBadge v-else-if="payload.sizeBytes === 0">{{ t.empty }}</UiBadge>
    <template v-else>
      <template v-if="payload.encoding === 'base64'"
        ><UiBadge tone="cold">{{ t.hex }}</UiBadge
        >&nbsp;</template
      >
      <bdi class="mono">{{ text }}</bdi>
    </template>
  </div>
</template>

<style scoped>
.payload {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: pre;
}
</style>
