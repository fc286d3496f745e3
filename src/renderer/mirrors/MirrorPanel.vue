<script setup lang="ts">
import { Play, Square, Trash2, Skull } from '@lucide/vue';
import { computed } from 'vue';
import type { MirrorView } from '../../shared/api/mirrors.ts';
import { wordRefusal } from '../refusals/translate.ts';
import ActionError from '../ui/ActionError.vue';
import { useDialogs } from '../ui/dialogs.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiButton from '../ui/UiButton.vue';
import UiNotice from '../ui/UiNotice.vue';
import UiPanel from '../ui/UiPanel.vue';
import UiStats from '../ui/UiStats.vue';
import { useAction } from '../ui/use-action.ts';
import { useWorkbench } from '../workbench/store.ts';
import { routeOf, wordOmission } from './ends.ts';
import MirrorTables from './MirrorTables.vue';
import { t } from './words.ts';

const TONES = {
  starting: 'accent',
  running: 'good',
  waiting: 'warn',
  stopped: 'neutral',
  crashed: 'bad',
} as const;

const { mirror } = defineProps<{ mirror: MirrorView }>();

const workbench = useWorkbench();
const action = useAction();
const stats = computed(() => [
  { label: t.mirrored, value: mirror.status?.records ?? 0 },
  {
    label: mirror.state === 'running' ? t.lag : t.lastLag,
    value: mirror.status?.lag ?? 0,
    tone: 'warn' as const,
  },
  { label: t.partitions, value: mirror.status?.partitions.length ?? 0 },
]);

const act = (method: 'startMirror' | 'stopMirror' | 'crashMirror') =>
  action.run(() => workbench.call(method, { id: mirror.id }));

function confirmDelete(): void {
  const submit = () => workbench.call('deleteMirror', { id: mirror.id });
  useDialogs().confirm({
    title: t.deleteTitle(routeOf(mirror.spec)),
    description: t.deleteMeaning,
    submitLabel: t.delete,
    submit,
  });
}
</script>

<template>
  <UiPanel :title="routeOf(mirror.spec)" :note="mirror.spec.topics === '.*' ? t.all : mirror.spec.topics">
    <template #actions>
      <UiBadge :tone="TONES[mirror.state]">{{ t.states[mirror.state] }}</UiBadge>
      <UiButton
        v-if="mirror.state === 'stopped' || mirror.state === 'crashed'"
        small
        :icon="Play"
        @click="act('startMirror')"
      >
        {{ t.start }}
      </UiButton>
      <UiButton v-else small :icon="Square" @click="act('stopMirror')">{{ t.stop }}</UiButton>
      <UiButton small :icon="Skull" :disabled="mirror.state !== 'running'" @click="act('crashMirror')">{{
        t.crash
      }}</UiButton>
      <UiButton small variant="quiet" :icon="Trash2" :label="t.delete" @click="confirmDelete" />
    </template>
    <div class="stack">
      <ActionError :action />
      <UiNotice v-if="mirror.problem" tone="warn">{{ wordRefusal(mirror.problem) }}</UiNotice>
      <UiStats :stats />
      <MirrorTables v-if="mirror.status" :status="mirror.status" />
      <UiNotice v-if="mirror.status?.leftOut.length">
        <p v-for="line in mirror.status.leftOut.map(wordOmission)" :key="line">{{ line }}</p>
      </UiNotice>
    </div>
  </UiPanel>
</template>
