<script setup lang="ts">
import UiButton from './UiButton.vue';
import UiDialog from './UiDialog.vue';
import UiNotice from './UiNotice.vue';
import { t } from './words.ts';

defineProps<{ title: string; notes: readonly string[] }>();
const emit = defineEmits<{ close: [] }>();
</script>

<template>
  <UiDialog :title @close="emit('close')">
    <UiNotice v-for="note in notes" :key="note">{{ note }}</UiNotice>
    <div class="row">
      <UiButton class="push" variant="primary" @click="emit('close')">{{ t.done }}</UiButton>
    </div>
  </UiDialog>
</template>
