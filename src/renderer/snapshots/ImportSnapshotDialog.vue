<script setup lang="ts">
import { shallowRef } from 'vue';
import { endingsOf } from '../../shared/file-kinds.ts';
import FileField from '../files/FileField.vue';
import JobProgress from '../files/JobProgress.vue';
import { useJob } from '../files/use-job.ts';
import { usePreview } from '../files/use-preview.ts';
import { useDialogs } from '../ui/dialogs.ts';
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
  if (!preview.value) throw new Error(t.notReady);
  const { transfer, contents } = preview.value;
  const { producers, consumers } = contents.summary;
  await workbench.view(await job.call('importSnapshot', { file: transfer }));
  const hasActors = producers.length + consumers.length > 0;
  if (hasActors) useDialogs().tell(t.imported(workbench.scope?.name ?? ''), [t.actorsStopped]);
}
</script>

<template>
  <UiDialog :title="t.importTitle" :description="t.importMeaning" :submit :submit-label="t.import" wide>
    <FileField v-model="file" :label="t.file" :accept="endingsOf('snapshot')" />
    <UiNotice v-if="preview.error" tone="bad" role="alert">{{ preview.error }}</UiNotice>
    <SnapshotContents v-if="preview.value" :preview="preview.value.contents" />
    <JobProgress :job />
  </UiDialog>
</template>
