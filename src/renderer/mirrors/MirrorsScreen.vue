<script setup lang="ts">
import { ArrowLeftRight, Container, Copy, Plus } from '@lucide/vue';
import { useInterval } from '@vueuse/core';
import { computed } from 'vue';
import { isRemote } from '../connections/remote.ts';
import { useAppActions } from '../shell/app-actions.ts';
import { useDialogs } from '../ui/dialogs.ts';
import EmptyState from '../ui/EmptyState.vue';
import UiButton from '../ui/UiButton.vue';
import UiPage from '../ui/UiPage.vue';
import FailureNotice from '../workbench/FailureNotice.vue';
import { useQuery } from '../workbench/use-query.ts';
import CopyDialog from './CopyDialog.vue';
import { joinable } from './ends.ts';
import MirrorDialog from './MirrorDialog.vue';
import MirrorPanel from './MirrorPanel.vue';
import { t } from './words.ts';

const REFRESH_MS = 400;

const dialogs = useDialogs();
const { perform } = useAppActions();
const ticks = useInterval(REFRESH_MS);
const mirrors = useQuery(
  'listMirrors',
  () => ({}),
  () => ticks.value,
);
const hasTwo = computed(() => joinable().length > 1);

const openCompose = async () => dialogs.open((await import('./ComposeDialog.vue')).default, {});
</script>

<template>
  <UiPage :title="t.title">
    <template #actions>
      <UiButton v-if="!isRemote()" :icon="Container" @click="openCompose">{{ t.compose }}</UiButton>
      <UiButton :icon="Copy" :disabled="!hasTwo" @click="dialogs.open(CopyDialog, {})">{{ t.copy }}</UiButton>
      <UiButton variant="primary" :icon="Plus" :disabled="!hasTwo" @click="dialogs.open(MirrorDialog, {})">{{
        t.create
      }}</UiButton>
    </template>
    <FailureNotice v-if="mirrors.failure" :failure="mirrors.failure" />
    <MirrorPanel v-for="mirror in mirrors.value" :key="mirror.id" :mirror />
    <EmptyState v-if="mirrors.value?.length === 0" :title="t.empty" :icon="ArrowLeftRight">
      {{ t.emptyMeaning }} {{ hasTwo ? '' : t.needsTwo }}
      <template v-if="hasTwo" #actions>
        <UiButton variant="primary" :icon="Plus" @click="dialogs.open(MirrorDialog, {})">{{
          t.create
        }}</UiButton>
      </template>
      <template v-else #actions>
        <UiButton @click="perform('cluster.new')">{{ t.newCluster }}</UiButton>
        <UiButton @click="perform('cluster.add')">{{ t.connect }}</UiButton>
      </template>
    </EmptyState>
  </UiPage>
</template>
