<script setup lang="ts">
import { computed, reactive, ref, shallowRef, watch } from 'vue';
import type { CopyReport } from '../../shared/mirror/copy.ts';
import JobProgress from '../files/JobProgress.vue';
import { tell } from '../files/tell.ts';
import { useJob } from '../files/use-job.ts';
import CheckField from '../ui/CheckField.vue';
import { formatList } from '../ui/format.ts';
import UiDialog from '../ui/UiDialog.vue';
import UiNotice from '../ui/UiNotice.vue';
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
const names = shallowRef<string[]>();
const preview = shallowRef<CopyReport>();
const error = ref<string>();

/** Asks again whenever the question changes. Only the last answer counts. */
function follow<T>(
  question: () => unknown,
  ask: () => Promise<T> | undefined,
  show: (answer?: T) => void,
): void {
  watch(
    question,
    async (_now, _before, onCleanup) => {
      let isLast = true;
      onCleanup(() => (isLast = false));
      error.value = undefined;
      show();
      try {
        const answer = await ask();
        if (isLast) show(answer);
      } catch (thrown) {
        if (isLast) error.value = (thrown as Error).message;
      }
    },
    { immediate: true },
  );
}

follow(
  () => ends.value.from,
  () => workbench.call('listCopyableTopics', { from: ends.value.from }),
  (answer) => ([names.value, form.topics] = [answer, []]),
);
follow(
  () => JSON.stringify(input.value),
  () => (form.topics.length > 0 ? previewJob.call('previewCopy', input.value) : undefined),
  (answer) => (preview.value = answer),
);

async function submit(): Promise<void> {
  const { topics, groups, leftOut } = await job.call('copyTopics', input.value);
  const records = topics.reduce((sum, topic) => sum + topic.records, 0);
  const carried = groups.length > 0 ? [t.carriedGroups(formatList(groups))] : [];
  void tell(t.copied(records, topics.length), [...carried, ...leftOut.map(wordOmission)]);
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
    <TopicChooser v-if="names?.length" v-model="form.topics" :names />
    <p v-else-if="names" class="soft">{{ t.nothingThere }}</p>
    <div class="columns">
      <CheckField v-model="form.groups" :label="t.withGroups" />
      <CheckField v-model="form.append" :label="t.append" />
    </div>
    <UiNotice v-if="error" tone="bad">{{ error }}</UiNotice>
    <CopyPreview v-else-if="preview" :report="preview" />
    <p v-else-if="!names || form.topics.length > 0" class="soft" role="status">{{ t.looking }}</p>
    <JobProgress :job />
  </UiDialog>
</template>
