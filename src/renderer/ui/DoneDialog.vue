<script setup lang="ts">
import UiButton from './UiButton.vue';
import UiDialog from './UiDialog.vue';
import UiNotice from './UiNotice.vue';
import { t } from './words.ts';

defineProps<{ title: string; notes: readonly string[] }>();
const emit = defineEmits<{ close: [] }>();
</script>

<!-- The command line prints the same sentences, but a heading takes no full stop. -->
<template>
  <UiDialog :title="title.replace(/[.。]$/, '')" @close="emit('close')">
    <template v-if="notes.length > 0" #default>
      <UiNotice v-for="note in notes" :key="note">{{ note }}</UiNotice>
    </template>
    <template #footer>
      <UiButton variant="primary" @click="emit('close')">{{ t.done }}</UiButton>
    </template>
  </UiDialog>
</template>
