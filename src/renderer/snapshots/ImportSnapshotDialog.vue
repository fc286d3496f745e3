<script setup lang="ts">
import { shallowRef } from 'vue';
import { endingsOf } from '../../shared/file-kinds.ts';
import FileField from '../files/FileField.vue';
import JobProgress from '../files/JobProgress.vue';
import { tell } from '../files/tell.ts';
import { useJob } from '../files/use-job.ts';
import { usePreview } from '../files/use-preview.ts';
import UiDialog from '../ui/UiDialog.vue';
import UiNotice from '../ui/UiNotice.vue';
import { useWorkbench } from '../workbench/store.ts';
import SnapshotContents from './SnapshotContents.vue';
import { t } from './words.ts';

const { dropped } = defineProps<{ dropped?: File }>();

const workbench = useWorkbench();
const job = useJob();
const file = shallowRef(dropped);
const preview = usePreview(
  job,
  () => file.value,
  (transfer) => workbench.call('previewSnapshot', { file: transfer }),
);

async function submit(): Promise<void> {
  if (!preview.transfer || !preview.value) throw new Error(t.notReady);
  const { producers, consumers } = preview.value.summary;
  await workbench.view(await job.call('importSnapshot', { file: preview.transfer }));
  const hasActors = producers.length + consumers.length > 0;
  if (hasActors) await tell(t.imported(workbench.scope?.name ?? ''), [t.actorsStopped]);
}
</script>

<template>
  <UiDialog :title="t.importTitle" :description="t.importMeaning" :submit :submit-label="t.import" wide>
    <FileField v-model="file" :label="t.file" :accept="endingsOf('snapshot')" />
    <UiNotice v-if="preview.error" tone="bad" role="alert">{{ preview.error }}</UiNotice>
    <SnapshotContents v-if="preview.value" :preview="preview.value" />
    <JobProgress :job />
  </UiDialog>
</template>
