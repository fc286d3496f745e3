<script setup lang="ts">
import { computed, reactive, ref, watch } from 'vue';
import JobProgress from '../files/JobProgress.vue';
import { useJob } from '../files/use-job.ts';
import CheckField from '../ui/CheckField.vue';
import { useDialogs } from '../ui/dialogs.ts';
import { formatList } from '../ui/format.ts';
import UiDialog from '../ui/UiDialog.vue';
import UiNotice from '../ui/UiNotice.vue';
import { useLatest } from '../ui/use-latest.ts';
import { useWorkbench } from '../workbench/store.ts';
import CopyPreview from './CopyPreview.vue';
import EndFields from './EndFields.vue';
import { firstEnds, scopeOf, wordOmission } from './ends.ts';
import TopicChooser from './TopicChooser.vue';
import { t } from './words.ts';

const workbench = useWorkbench();
const [job, previewJob] = [useJob(), useJob()];
const ends = ref(firstEnds());
const form = reactive({ topics: [] as string[], groups: true, append: false });
const input = computed(() => ({ ...ends.value, ...form, topics: [...form.topics] }));
const source = () => ends.value.from;
watch(source, () => (form.topics = []));
const names = useLatest([source], () => workbench.call('listCopyableTopics', { from: source() }));
const preview = useLatest([() => JSON.stringify(input.value)], () =>
  form.topics.length > 0 ? previewJob.call('previewCopy', input.value) : undefined,
);
const error = computed(() => names.error ?? preview.error);

async function submit(): Promise<void> {
  const { topics, groups, leftOut } = await job.call('copyTopics', input.value);
  const records = topics.reduce((sum, topic) => sum + topic.records, 0);
  const carried = groups.length > 0 ? [t.carriedGroups(formatList(groups))] : [];
  useDialogs().tell(t.copied(records, topics.length), [...carried, ...leftOut.map(wordOmission)]);
}
</script>

<template>
  <UiDialog
    :title="t.copyTitle"
    :description="t.copyMeaning"
    :submit
    :submit-label="scopeOf(ends.to)?.kind === 'remote' ? t.pushSubmit : t.copySubmit"
    wide
  >
    <EndFields v-model="ends" />
    <TopicChooser v-if="names.value?.length" v-model="form.topics" :names="names.value" />
    <p v-else-if="names.value" class="soft">{{ t.nothingThere }}</p>
    <div class="columns">
      <CheckField v-model="form.groups" :label="t.withGroups" />
      <CheckField v-model="form.append" :label="t.append" />
    </div>
    <UiNotice v-if="error" tone="bad">{{ error }}</UiNotice>
    <CopyPreview v-else-if="preview.value" :report="preview.value" />
    <p v-else-if="!names.value || form.topics.length > 0" class="soft" role="status">{{ t.looking }}</p>
    <JobProgress :job />
  </UiDialog>
</template>
