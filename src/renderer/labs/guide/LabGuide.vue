<script setup lang="ts">
import { Server, X } from '@lucide/vue';
import { TabsContent, TabsList, TabsRoot, TabsTrigger } from 'reka-ui';
import { computed, nextTick, ref, useTemplateRef, watch, type Component } from 'vue';
import { language } from '../../language.ts';
import { hrefOf, useRoute } from '../../shell/route.ts';
import { strayAction } from '../../ui/stray-action.ts';
import UiBadge from '../../ui/UiBadge.vue';
import UiButton from '../../ui/UiButton.vue';
import AttemptPanel from '../challenge/AttemptPanel.vue';
import HelpPanel from '../challenge/HelpPanel.vue';
import TaskPanel from '../challenge/TaskPanel.vue';
import FixPanel from '../fix/FixPanel.vue';
import KindBadge from '../KindBadge.vue';
import { showStep } from '../step-screens.ts';
import { stepInView, useLabs } from '../store.ts';
import { useLab } from '../use-lab.ts';
import { t as labWords } from '../words.ts';
import ExplainPanel from './ExplainPanel.vue';
import FreePlayPanel from './FreePlayPanel.vue';
import { PHASES, type Phase } from './phases.ts';
import PredictPanel from './PredictPanel.vue';
import WatchPanel from './WatchPanel.vue';
import { t } from './words.ts';

/** Each is a `GuidePanel`, and may emit `go` with the phase that comes next. */
const PANELS: Record<Phase, Component> = {
  predict: PredictPanel,
  watch: WatchPanel,
  explain: ExplainPanel,
  fix: FixPanel,
  task: TaskPanel,
  attempt: AttemptPanel,
  hints: HelpPanel,
};

const labs = useLabs();
const lab = useLab();
const route = useRoute();
const guide = useTemplateRef('guide');

const step = computed(() => stepInView(lab.value.steps));
const phases = PHASES[lab.value.listing?.kind ?? 'tour'];
const hasSetUp = !!(lab.value.intro ?? lab.value.prediction);
const phase = ref<Phase>(phases.includes('watch') && (step.value >= 0 || !hasSetUp) ? 'watch' : phases[0]);

/** The button that was pressed leaves with its panel, so the focus moves to the next one. */
async function go(next: Phase): Promise<void> {
  phase.value = next;
  await nextTick();
  guide.value?.querySelector<HTMLElement>('[role=region]')?.focus();
}

watch(step, (now, before) => {
  if (now <= before) return;
  if (phase.value === 'predict') phase.value = 'watch';
  if (lab.value.challenge) phase.value = 'attempt';
  if (labs.seeks === 0 && route.screen !== 'labs') showStep(lab.value.steps[now]);
});
watch(
  () => labs.awaitedPrediction,
  (question) => question && question !== lab.value.prediction && step.value >= 0 && (phase.value = 'watch'),
);
</script>

<template>
  <div ref="guide" class="lab-guide" data-keeps-focus>
    <header>
      <div class="row">
        <a class="caption link" :href="hrefOf('labs')">{{ labWords.labs }}</a>
        <template v-if="lab.listing">
          <span class="caption">{{ labWords.tracks[lab.listing.track] }}</span>
          <KindBadge :kind="lab.listing.kind" />
          <UiBadge v-if="lab.cluster" tone="accent" :icon="Server" role="status" :title="t.clusterInView">{{
            t.clusters[lab.cluster]
          }}</UiBadge>
        </template>
        <UiButton
          class="push"
          variant="quiet"
          small
          :icon="X"
          :label="t.close"
          @click="strayAction.run(() => labs.leaving(labs.shut))"
        />
      </div>
      <h2>{{ lab.listing?.title[language] ?? labWords.freePlay }}</h2>
    </header>
    <TabsRoot v-if="lab.listing" v-model="phase" class="phases">
      <TabsList class="row tabs" :aria-label="t.parts">
        <TabsTrigger v-for="each in phases" :key="each" :value="each" class="tab">{{
          t.phases[each]
        }}</TabsTrigger>
      </TabsList>
      <TabsContent v-for="each in phases" :key="each" :value="each" tabindex="-1" class="content">
        <component :is="PANELS[each]" @go="go" />
      </TabsContent>
    </TabsRoot>
    <FreePlayPanel v-else class="alone" />
  </div>
</template>

<style scoped>
.lab-guide,
.phases,
.content:not([hidden]) {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
  outline: 0;
}
.lab-guide {
  height: 100%;
}
header {
  padding: 10px 10px 6px 16px;
}
h2 {
  max-height: 66px;
  margin-top: 2px;
  overflow: hidden;
  font-size: 17px;
  line-height: 22px;
  letter-spacing: -0.01em;
  overflow-wrap: anywhere;
}
.tabs {
  gap: 20px;
  padding: 0 16px;
  border-bottom: 1px solid var(--line);
}
.tab {
  height: 32px;
  color: var(--text-soft);
  font-weight: 500;
}
.tab:hover,
.tab[aria-selected='true'] {
  color: var(--text);
}
.tab[aria-selected='true'] {
  box-shadow: inset 0 -2px var(--accent);
}
.alone {
  margin-top: 6px;
  border-top: 1px solid var(--line);
}
</style>
