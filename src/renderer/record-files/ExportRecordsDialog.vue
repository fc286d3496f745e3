<script setup lang="ts">
import { computed, ref } from 'vue';
import { EXPORT_FORMATS, type ExportFormat } from '../../shared/api/record-files.ts';
import { exportNotes } from '../../shared/record-file-words.ts';
import type { RecordFilter } from '../../shared/records.ts';
import JobProgress from '../files/JobProgress.vue';
import { download, newTransfer } from '../files/transfer.ts';
import { useJob } from '../files/use-job.ts';
import { language } from '../language.ts';
import { topicOrPartitionName } from '../partitions/names.ts';
import { useDialogs } from '../ui/dialogs.ts';
import NumberField from '../ui/NumberField.vue';
import SegmentedField from '../ui/SegmentedField.vue';
import UiDialog from '../ui/UiDialog.vue';
import UiNotice from '../ui/UiNotice.vue';
import { shared, t } from './words.ts';

const { topic, partition, filter } = defineProps<{
  topic: string;
  partition?: number;
  filter?: RecordFilter;
}>();

const job = useJob();
const format = ref<ExportFormat>('jsonl');
const formats = computed(() => EXPORT_FORMATS.map((value) => ({ value, label: shared.formats[value] })));
const [first, last] = [ref<number>(), ref<number>()];
const name = topicOrPartitionName(topic, partition);

async function submit(): Promise<void> {
  const file = newTransfer(`${name}.${format.value}`);
  const endOffset = last.value === undefined ? undefined : last.value + 1;
  const ranges = partition === undefined ? undefined : [{ partition, startOffset: first.value, endOffset }];
  const result = await job.call('exportRecords', { file, topic, format: format.value, ranges, filter });
  download(file);
  useDialogs().tell(shared.exported(result.records), exportNotes(result, language.value));
}
</script>

<template>
  <UiDialog :title="t.exportTitle(name)" :description="t.exportMeaning" :submit :submit-label="t.export">
    <UiNotice v-if="filter">{{ t.onlyMatches(filter.text) }}</UiNotice>
    <SegmentedField v-model="format" :label="t.format" :choices="formats" />
    <div v-if="partition !== undefined" class="columns">
      <NumberField v-model="first" :label="t.from" optional />
      <NumberField v-model="last" :label="t.through" :min="first ?? 0" optional />
    </div>
    <JobProgress :job />
  </UiDialog>
</template>
