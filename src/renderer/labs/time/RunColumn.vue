<script setup lang="ts">
import type { RunOutcome } from '../../../shared/labs/view.ts';
import { language } from '../../language.ts';
import UiNotice from '../../ui/UiNotice.vue';
import GoalList from '../fix/GoalList.vue';
import { t as fixWords } from '../fix/words.ts';
import FindingList from '../guide/FindingList.vue';
import GuideSection from '../guide/GuideSection.vue';
import { wordObjection } from '../objection.ts';
import CommandList from './CommandList.vue';
import { formatMoment } from './runs.ts';
import { t } from './words.ts';

defineProps<{ run: RunOutcome }>();
</script>

<template>
  <div class="run" role="group" :aria-label="t.run(run.id)">
    <div class="stack">
      <UiNotice v-if="run.halt" tone="warn">{{ wordObjection(run.halt) }}</UiNotice>
      <GuideSection v-if="run.goals.length > 0" :title="fixWords.goals"
        ><GoalList :goals="run.goals"
      /></GuideSection>
      <GuideSection v-if="run.commands.length > 0" :title="t.actions"
        ><CommandList :commands="run.commands"
      /></GuideSection>
    </div>
    <GuideSection :title="t.findings"><FindingList :findings="run.findings" /></GuideSection>
    <GuideSection :title="t.timeline">
      <ol>
        <li v-for="{ id, atMs, tone, text } in run.timeline" :key="id" class="event" :data-tone="tone">
          <time class="faint number">{{ formatMoment(atMs - run.startWallMs + run.startMs) }}</time>
          <span class="toned">{{ text[language] }}</span>
        </li>
      </ol>
    </GuideSection>
  </div>
</template>

<style scoped>
/* The two runs share their rows, so that like stands beside like. */
.run {
  display: grid;
  grid-row: span 3;
  grid-template: subgrid / minmax(0, 1fr);
}
.event {
  display: flex;
  gap: 8px;
  padding-bottom: 3px;
  font-size: var(--size-small);
  overflow-wrap: anywhere;
}
time {
  flex: none;
}
</style>
