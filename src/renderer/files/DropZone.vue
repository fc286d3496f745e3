<script setup lang="ts">
import { FileUp } from '@lucide/vue';
import { useEventListener } from '@vueuse/core';
import { ref } from 'vue';
import { kindOfFile } from '../../shared/file-kinds.ts';
import { canImportRecords, importRecords } from '../record-files/menu.ts';
import { useRoute } from '../shell/route.ts';
import { importSnapshot } from '../snapshots/deeds.ts';
import { isModalOpen } from '../ui/use-modal.ts';
import { openLabFile } from './opened-files.ts';
import { t } from './words.ts';

const route = useRoute();
/** Each element that the pointer enters or leaves says so. */
const depth = ref(0);
const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

useEventListener('dragenter', (event) => hasFiles(event) && !isModalOpen() && depth.value++);
useEventListener('dragleave', () => (depth.value = Math.max(0, depth.value - 1)));
useEventListener('dragover', (event) => hasFiles(event) && event.preventDefault());
useEventListener('drop', (event) => {
  depth.value = 0;
  const file = event.dataTransfer?.files[0];
  if (!file || event.defaultPrevented) return;
  // A browser would leave the app to show the file.
  event.preventDefault();
  if (isModalOpen()) return;
  const kind = kindOfFile(file.name);
  if (kind === 'lab') openLabFile(file);
  else if (kind === 'snapshot' || !canImportRecords()) void importSnapshot(file);
  else void importRecords(route.screen === 'topics' ? route.path[0] : undefined, file);
});
</script>

<template>
  <div v-if="depth > 0" class="veil">
    <p class="card padded row"><FileUp /> {{ t.drop }}</p>
  </div>
</template>

<style scoped>
.veil {
  position: fixed;
  inset: 0;
  z-index: 100;
  display: grid;
  place-items: center;
  outline: 2px dashed var(--accent);
  outline-offset: -12px;
  background: var(--scrim);
  pointer-events: none;
}
</style>
