<script setup lang="ts">
import { Download, FolderOpen, GraduationCap, RotateCcw, SearchX, Shapes, Upload, User } from '@lucide/vue';
import { useDropZone, useFileDialog, whenever } from '@vueuse/core';
import { computed, ref, useTemplateRef } from 'vue';
import { endingsOf } from '../../../shared/file-kinds.ts';
import { TRACKS } from '../../../shared/labs/lab.ts';
import { waitingLab } from '../../files/opened-files.ts';
import { language } from '../../language.ts';
import ActionError from '../../ui/ActionError.vue';
import { useDialogs } from '../../ui/dialogs.ts';
import EmptyState from '../../ui/EmptyState.vue';
import type { MenuItem } from '../../ui/menu.ts';
import UiButton from '../../ui/UiButton.vue';
import UiMenu from '../../ui/UiMenu.vue';
import UiPage from '../../ui/UiPage.vue';
import UiPanel from '../../ui/UiPanel.vue';
import { useAction } from '../../ui/use-action.ts';
import { saveFile } from '../../workbench/files.ts';
import { useQuery } from '../../workbench/use-query.ts';
import { useLabs, type CourseLab } from '../store.ts';
import { t as labWords } from '../words.ts';
import FreePlayDialog from './FreePlayDialog.vue';
import ImportOutcome from './ImportOutcome.vue';
import LabRow from './LabRow.vue';
import LearnerDialog from './LearnerDialog.vue';
import NextLab from './NextLab.vue';
import { isCompleted } from './standing.ts';
import { useImport } from './use-import.ts';
import { t } from './words.ts';

const labs = useLabs();
const dialogs = useDialogs();
const action = useAction();
const { action: importing, last, takeAll } = useImport();

const labPicker = useFileDialog({ accept: `${endingsOf('lab')},.yml,.txt`, reset: true });
const reportPicker = useFileDialog({ accept: '.html,.htm', reset: true });
labPicker.onChange((files) => takeAll(files));
reportPicker.onChange((files) => takeAll(files, true));
const { isOverDropZone } = useDropZone(useTemplateRef('zone'), (files) => void takeAll(files));

const query = ref('');
const found = useQuery(
  'searchLabs',
  () => ({ query: query.value }),
  () => labs.course?.length,
);
const isSearching = computed(() => query.value.trim() !== '');
const matches = ({ name }: CourseLab): boolean => !isSearching.value || (found.value?.includes(name) ?? true);

const tracks = computed(() =>
  TRACKS.map((track) => {
    const all = labs.course?.filter((lab) => lab.track === track) ?? [];
    return { track, shown: all.filter(matches), note: `${all.filter(isCompleted).length} / ${all.length}` };
  }).filter(({ shown }) => shown.length > 0),
);

const open = (name: string) => action.run(() => labs.open(name));

whenever(
  waitingLab,
  async (file) => {
    await takeAll([file]);
    waitingLab.value = undefined;
    if (last.lab) await open(last.lab.name);
  },
  { immediate: true },
);

async function startFreePlay(): Promise<void> {
  await labs.leaving(async () => {
    if (labs.openName !== undefined) await labs.shut();
    dialogs.open(FreePlayDialog, {});
  });
}

async function exportReport(): Promise<void> {
  const report = await labs.call('exportLabProgress', { language: language.value });
  saveFile(`${['brokerlab-progress', labs.progress?.learner].filter(Boolean).join('-')}.html`, report);
}

const reset = () => labs.call('resetLabProgress', {}).then(labs.load);
const progressMenu = (): MenuItem[][] => [
  [
    { label: t.setName, icon: User, select: () => dialogs.open(LearnerDialog, {}) },
    { label: t.exportReport, hint: t.exportMeaning, icon: Download, select: () => action.run(exportReport) },
    { label: t.importReport, icon: Upload, select: () => reportPicker.open() },
  ],
  [
    {
      label: t.reset,
      icon: RotateCcw,
      danger: true,
      select: () => dialogs.confirm({ ...t.resetting, submit: reset }),
    },
  ],
];

void action.run(labs.load);
</script>

<template>
  <div ref="zone" class="zone">
    <UiPage :title="labWords.labs">
      <template #summary>{{ action.busy ? t.opening : '' }}</template>
      <template #actions>
        <input
          v-model="query"
          type="search"
          class="input search"
          maxlength="200"
          :aria-label="t.search"
          :placeholder="t.search"
        />
        <UiMenu :label="t.progress" :items="progressMenu">
          <UiButton :icon="GraduationCap">{{ t.progress }}</UiButton>
        </UiMenu>
        <UiButton :icon="FolderOpen" @click="labPicker.open()">{{ t.openFile }}</UiButton>
        <UiButton :icon="Shapes" @click="action.run(startFreePlay)">{{ labWords.freePlay }}</UiButton>
      </template>

      <div class="stack course">
        <div v-if="action.error" class="pinned"><ActionError :action /></div>
        <div v-if="last.fileName" class="pinned">
          <ImportOutcome :action="importing" :last @open="open" />
        </div>
        <NextLab v-if="labs.course && !isSearching" :course="labs.course" @open="open" />
        <UiPanel
          v-for="{ track, shown, note } in tracks"
          :key="track"
          :title="labWords.tracks[track]"
          :note
          flush
        >
          <ul>
            <LabRow v-for="lab in shown" :key="lab.name" :lab @open="open(lab.name)" />
          </ul>
        </UiPanel>
        <EmptyState v-if="labs.course && tracks.length === 0" :icon="SearchX" :title="t.noMatch">
          {{ t.noMatchHint }}
        </EmptyState>
      </div>
    </UiPage>
    <p v-if="isOverDropZone" class="drop">{{ t.drop }}</p>
  </div>
</template>

<style scoped>
.zone {
  position: relative;
}
.search {
  width: 220px;
}
.course {
  width: min(100%, 900px);
  margin: 0 auto;
}
.pinned {
  position: sticky;
  top: 0;
  z-index: 1;
  border-radius: var(--radius);
  background: var(--canvas);
}
.drop {
  position: absolute;
  inset: 12px;
  z-index: 2;
  display: grid;
  place-items: center;
  border: 2px dashed var(--accent);
  border-radius: var(--radius-large);
  background: color-mix(in srgb, var(--canvas) 92%, transparent);
  font-size: var(--size-large);
  font-weight: 600;
  pointer-events: none;
}
</style>
