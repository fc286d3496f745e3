<script setup lang="ts">
import { computed, reactive, shallowRef } from 'vue';
import { endingsOf } from '../../shared/file-kinds.ts';
import FileField from '../files/FileField.vue';
import JobProgress from '../files/JobProgress.vue';
import type { Transfer } from '../files/transfer.ts';
import { useJob } from '../files/use-job.ts';
import ActionError from '../ui/ActionError.vue';
import SelectField from '../ui/SelectField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useAction } from '../ui/use-action.ts';
import { useWorkbench } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import { hasSnapshots } from './deeds.ts';
import DifferenceTable from './DifferenceTable.vue';
import { t } from './words.ts';

const { checkpointId = '' } = defineProps<{ checkpointId?: string }>();

const [workbench, job, adding] = [useWorkbench(), useJob(), useAction()];
const checkpoints = workbench.scope?.kind === 'cluster' ? useQuery('listCheckpoints', () => ({})) : undefined;
const files = shallowRef<Transfer[]>([]);
const hasNow = hasSnapshots(workbench.scope);
const choices = computed(() => [
  { value: '', label: t.unchosen, side: undefined },
  ...(hasNow ? [{ value: 'now', label: t.now, side: 'now' as const }] : []),
  ...(checkpoints?.value ?? []).map(({ checkpointId, name }) => ({
    value: checkpointId,
    label: t.checkpoint(name),
    side: { checkpointId },
  })),
  ...files.value.map((side) => ({ value: side.transferId, label: side.name, side })),
]);
const chosen = reactive({ before: checkpointId, after: hasNow ? 'now' : '' });
const sides = computed(() => {
  const [before, after] = Object.values(chosen).map(
    (id) => choices.value.find(({ value }) => value === id)?.side,
  );
  return before && after && { before, after };
});

async function add(file: File): Promise<void> {
  const transfer = await job.upload(file);
  files.value = [...files.value, transfer];
  chosen[chosen.before === '' ? 'before' : 'after'] = transfer.transferId;
}
</script>

<template>
  <UiDialog :title="t.compareTitle" :description="t.compareMeaning" wide>
    <div class="columns">
      <SelectField v-model="chosen.before" :label="t.before" :choices />
      <SelectField v-model="chosen.after" :label="t.after" :choices />
    </div>
    <FileField
      :model-value="undefined"
      :label="t.file"
      :accept="endingsOf('snapshot')"
      @update:model-value="(file) => file && adding.run(() => add(file))"
    />
    <JobProgress :job />
    <ActionError :action="adding" />
    <DifferenceTable v-if="sides" :key="chosen.before + chosen.after" :sides />
  </UiDialog>
</template>
