<script setup lang="ts">
import { GitCompareArrows, Trash2 } from '@lucide/vue';
import { ref, shallowRef } from 'vue';
import type { Checkpoint } from '../../shared/api/snapshots.ts';
import JobProgress from '../files/JobProgress.vue';
import { useJob } from '../files/use-job.ts';
import ActionError from '../ui/ActionError.vue';
import ActionsHeader from '../ui/ActionsHeader.vue';
import { useDialogs } from '../ui/dialogs.ts';
import { formatBytes, formatTimestampToSecond } from '../ui/format.ts';
import TextField from '../ui/TextField.vue';
import UiButton from '../ui/UiButton.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useAction } from '../ui/use-action.ts';
import { useWorkbench } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import CompareDialog from './CompareDialog.vue';
import { t } from './words.ts';

const [workbench, dialogs, job, saving] = [useWorkbench(), useDialogs(), useJob(), useAction()];
const revision = ref(0);
const checkpoints = useQuery(
  'listCheckpoints',
  () => ({}),
  () => revision.value,
);
const name = ref('');
const [restoring, deleting] = [shallowRef<Checkpoint>(), shallowRef<Checkpoint>()];

async function save(): Promise<void> {
  if (saving.busy || !(await saving.run(() => job.call('saveCheckpoint', { name: name.value })))) return;
  name.value = '';
  revision.value++;
}

async function restore(): Promise<void> {
  await job.call('restoreCheckpoint', { checkpointId: restoring.value?.checkpointId ?? '' });
  dialogs.close();
}

async function remove(): Promise<void> {
  await workbench.call('deleteCheckpoint', { checkpointId: deleting.value?.checkpointId ?? '' });
  revision.value++;
}
</script>

<template>
  <UiDialog :title="t.checkpoints" :description="t.checkpointsMeaning" wide>
    <div v-if="workbench.scope?.phase === 'open'" class="saver">
      <TextField
        v-model="name"
        :label="t.name"
        maxlength="64"
        @keydown.enter="$event.isComposing || save()"
      />
      <UiButton variant="primary" :aria-busy="saving.busy" @click="save">{{ t.save }}</UiButton>
    </div>
    <ActionError :action="saving" />
    <JobProgress v-if="saving.busy" :job />
    <p v-if="checkpoints.value?.length === 0" class="soft">{{ t.noCheckpoints }}</p>
    <div v-else class="card clipped">
      <table class="table" :aria-label="t.checkpoints">
        <thead>
          <tr>
            <th v-for="column in t.columns" :key="column">{{ column }}</th>
            <ActionsHeader />
          </tr>
        </thead>
        <tbody>
          <tr v-for="each in checkpoints.value" :key="each.checkpointId">
            <td class="filling truncate">{{ each.name }}</td>
            <td class="soft">{{ formatTimestampToSecond(each.takenAtMs) }}</td>
            <td class="soft">{{ formatBytes(each.sizeBytes) }}</td>
            <td>
              <div class="row">
                <UiButton small @click="restoring = each">{{ t.goBack }}</UiButton>
                <UiButton
                  small
                  variant="quiet"
                  :icon="GitCompareArrows"
                  :label="t.compareWithNow(each.name)"
                  @click="dialogs.open(CompareDialog, { checkpointId: each.checkpointId })"
                />
                <UiButton
                  small
                  variant="quiet"
                  :icon="Trash2"
                  :label="t.deleteLabel(each.name)"
                  @click="deleting = each"
                />
              </div>
            </td>
          </tr>
        </tbody>
      </table>
    </div>
    <UiDialog
      v-if="restoring"
      :title="t.goBackTitle(restoring.name)"
      :description="t.goBackMeaning"
      :submit="restore"
      :submit-label="t.goBack"
      danger
      @close="(job.cancel(), (restoring = undefined))"
    >
      <template v-if="job.fraction !== undefined" #default><JobProgress :job /></template>
    </UiDialog>
    <UiDialog
      v-if="deleting"
      :title="t.deleteTitle(deleting.name)"
      :description="t.deleteMeaning"
      :submit="remove"
      :submit-label="t.delete"
      danger
      @close="deleting = undefined"
    />
  </UiDialog>
</template>

<style scoped>
.saver {
  display: grid;
  grid-template-columns: 1fr auto;
  align-items: end;
  gap: 8px;
}
</style>
