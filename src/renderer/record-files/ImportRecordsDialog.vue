<script setup lang="ts">
import { computed, reactive, shallowRef } from 'vue';
import { IMPORT_FORMATS, type ImportFormat } from '../../shared/api/record-files.ts';
import { importNotes } from '../../shared/record-file-words.ts';
import FileField from '../files/FileField.vue';
import JobProgress from '../files/JobProgress.vue';
import { useJob } from '../files/use-job.ts';
import { usePreview } from '../files/use-preview.ts';
import { language } from '../language.ts';
import CheckField from '../ui/CheckField.vue';
import { useDialogs } from '../ui/dialogs.ts';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';
import UiDialog from '../ui/UiDialog.vue';
import UiNotice from '../ui/UiNotice.vue';
import PlanPreview from './PlanPreview.vue';
import { usePartitioners } from './use-partitioners.ts';
import { shared, t } from './words.ts';

const { into, dropped } = defineProps<{ into?: string; dropped?: File }>();

const job = useJob();
const file = shallowRef(dropped);
const partitioners = usePartitioners();
const formats = computed(() => [
  { value: undefined, label: t.byFile },
  ...IMPORT_FORMATS.map((value) => ({ value, label: shared.formats[value] })),
]);
/** What a topic's name can keep of a file's. Of one in Chinese that is nothing, so the user is asked. */
const topicNameFrom = (fileName: string): string =>
  (fileName.replace(/\.\w+$/, '').match(/[\w.-]+/g) ?? []).join('-');

const form = reactive({
  topic: into ?? topicNameFrom(dropped?.name ?? ''),
  format: undefined as ImportFormat | undefined,
  partitioner: 'file',
  ignoreTimestamps: false,
  ignoreUnknown: false,
});
const options = computed(() => ({
  ...form,
  partitioner: partitioners.value.find(({ value }) => value === form.partitioner)?.partitioner,
}));
const preview = usePreview(
  job,
  () => file.value,
  (transfer) => job.call('previewRecords', { ...options.value, file: transfer }),
  () => form,
);
const isSending = shallowRef(false);

async function submit(): Promise<void> {
  if (!preview.value) throw new Error(t.notReady);
  isSending.value = true;
  const plan = await job
    .call('importRecords', { ...options.value, file: preview.value.transfer })
    .finally(() => (isSending.value = false));
  useDialogs().tell(shared.imported(plan.records, form.topic), importNotes(plan, language.value));
}
</script>

<template>
  <UiDialog :title="t.importTitle" :description="t.importMeaning" :submit :submit-label="t.import" wide>
    <fieldset class="stack" :disabled="isSending">
      <FileField v-model="file" :label="t.file" />
      <div class="fields">
        <TextField v-model="form.topic" :label="t.topic" required />
        <SelectField v-model="form.format" :label="t.format" :choices="formats" />
        <SelectField v-model="form.partitioner" :label="t.partitioner" :choices="partitioners" />
      </div>
      <div class="row wrap checks">
        <CheckField v-model="form.ignoreTimestamps" :label="t.ignoreTimestamps" />
        <CheckField v-model="form.ignoreUnknown" :label="t.ignoreUnknown" />
      </div>
    </fieldset>
    <UiNotice v-if="preview.error" tone="bad" role="alert">{{ preview.error }}</UiNotice>
    <PlanPreview v-if="preview.value" :plan="preview.value.contents" />
    <JobProgress :job />
  </UiDialog>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: 1fr 1fr 1.6fr;
  gap: 12px;
}
.checks {
  gap: 20px;
}
</style>
