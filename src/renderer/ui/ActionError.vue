<script setup lang="ts">
import { X } from '@lucide/vue';
import UiNotice from './UiNotice.vue';
import type { Action } from './use-action.ts';
import { t } from './words.ts';

defineProps<{ action: Action }>();
</script>

<template>
  <UiNotice v-if="action.error" tone="bad" role="alert">
    {{ action.error }}
    <template #action>
      <button type="button" class="dismiss soft" :aria-label="t.dismiss" @click="action.dismiss">
        <X />
      </button>
    </template>
  </UiNotice>
</template>

<style scoped>
.dismiss {
  display: flex;
  padding: 2px;
}
</style>
