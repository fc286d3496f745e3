<script setup lang="ts">
import { ListChecks, Play } from '@lucide/vue';
import { computed, useTemplateRef, watch } from 'vue';
import { useDialogs } from '../../ui/dialogs.ts';
import UiButton from '../../ui/UiButton.vue';
import UiNotice from '../../ui/UiNotice.vue';
import { useAction } from '../../ui/use-action.ts';
import GuidePanel from '../guide/GuidePanel.vue';
import GuideSection from '../guide/GuideSection.vue';
import NextLabButton from '../guide/NextLabButton.vue';
import type { Phase } from '../guide/phases.ts';
import { t as guideWords } from '../guide/words.ts';
import { useLabs } from '../store.ts';
import CompareDialog from '../time/CompareDialog.vue';
import { runInView, useLab } from '../use-lab.ts';
import ChangeList from './ChangeList.vue';
import FixHelp from './FixHelp.vue';
import GoalList from './GoalList.vue';
import SetupParts from './SetupParts.vue';
import { withValue } from './setups.ts';
import { t } from './words.ts';

const emit = defineEmits<{ go: [phase: Phase] }>();

const labs = useLabs();
const lab = useLab();
const dialogs = useDialogs();
const action = useAction();
const top = useTemplateRef('top');

const changes = computed(() => runInView(lab.value)?.changes ?? []);
const grade = computed(() => lab.value.grade);
const lastSeed = computed(() => grade.value?.seeds.at(-1) ?? 0);

const use = (setup: Record<string, unknown>) => action.run(() => labs.call('restartLab', { setup }));
const set = (path: string[], value: unknown) => use(withValue(lab.value.fix.setup, path, value));

async function play(seed?: number): Promise<void> {
  await labs.call('restartLab', { seed });
  if (!labs.awaitedPrediction) await labs.call('playLab', {});
  emit('go', 'watch');
}

watch(grade, (given) => given && top.value?.scrollIntoView({ block: 'end' }), { flush: 'post' });
</script>

<template>
  <GuidePanel :label="guideWords.phases.fix" :action>
    <div ref="top" role="status">
      <UiNotice v-if="grade?.passed" tone="good">
        <strong>{{ t.passed }}</strong> {{ t.passedOn(grade.seeds.length) }}
        <p>
          <button class="link" @click="dialogs.open(CompareDialog, {})">{{ t.compare }}</button>
        </p>
      </UiNotice>
      <UiNotice v-else-if="grade" tone="warn">
        <strong>{{ t.failed }}</strong> {{ t.failedOn(lastSeed, grade.seeds.length - 1) }}
        <p>
          <button class="link" @click="action.run(() => play(lastSeed))">{{ t.watchSeed(lastSeed) }}</button>
        </p>
      </UiNotice>
      <p v-else>{{ t.task }}</p>
    </div>
    <GuideSection :title="t.goals"><GoalList :goals="grade?.goals ?? lab.goals" /></GuideSection>
    <GuideSection :title="t.setUp">
      <SetupParts @choose="(name, option) => set(['choices', name], option)" />
      <UiNotice v-if="lab.fix.edited" tone="accent">
        {{ t.edited }}
        <template #action
          ><UiButton small @click="use(lab.fix.edited)">{{ t.useEdits }}</UiButton></template
        >
      </UiNotice>
    </GuideSection>
    <GuideSection v-if="changes.length > 0" :title="t.changes">
      <ChangeList :changes :undo="({ path, before }) => set(path, before)" />
    </GuideSection>
    <FixHelp :action @use="use" />
    <template #actions>
      <UiButton :icon="Play" @click="action.run(play)">{{ t.watch }}</UiButton>
      <NextLabButton v-if="grade?.passed" :action />
      <UiButton
        v-else
        variant="primary"
        :icon="ListChecks"
        :disabled="changes.length === 0"
        :aria-busy="action.busy"
        @click="action.busy || action.run(() => labs.call('gradeFix', {}))"
      >
        {{ action.busy && lab.isBusy ? t.grading : t.grade }}
      </UiButton>
    </template>
  </GuidePanel>
</template>
