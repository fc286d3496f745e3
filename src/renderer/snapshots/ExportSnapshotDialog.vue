<script setup lang="ts">
import type { ScopeEntry } from '../../shared/state.ts';
import JobProgress from '../files/JobProgress.vue';
import { download, newTransfer } from '../files/transfer.ts';
import { useJob } from '../files/use-job.ts';
import UiDialog from '../ui/UiDialog.vue';
import { fileNameFor } from '../workbench/files.ts';
import { t } from './words.ts';

const { scope } = defineProps<{ scope: ScopeEntry }>();

const job = useJob();

async function submit(): Promise<void> {
  const file = newTransfer(fileNameFor('snapshot', scope.name));
  await job.call('exportSnapshot', { file });
  download(file);
}
</script>

<template>
  <UiDialog
    :title="t.exportTitle(scope.name)"
    :description="scope.kind === 'lab' ? t.exportLabMeaning : t.exportMeaning"
    :submit
    :submit-label="t.export"
  >
    <template v-if="job.fraction !== undefined" #default><JobProgress :job /></template>
  </UiDialog>
</template>
