<script setup lang="ts">
import { ArrowRight } from '@lucide/vue';
import { computed } from 'vue';
import { language } from '../../language.ts';
import ProgressBar from '../../ui/ProgressBar.vue';
import UiButton from '../../ui/UiButton.vue';
import { useLabs, type CourseLab } from '../store.ts';
import { t as labWords } from '../words.ts';
import { isCompleted, labAfter, standingOf } from './standing.ts';
import { t } from './words.ts';

const { course } = defineProps<{ course: CourseLab[] }>();
defineEmits<{ open: [name: string] }>();

const labs = useLabs();

const done = computed(() => course.filter(isCompleted).length);
const summary = computed(() => t.completedOf(done.value, course.length));
/** The lab that is open, or else the one that was last begun, or else the one after it. */
const offer = computed(() => {
  const lastName = labs.openName ?? Object.keys(labs.progress?.labs ?? {}).at(-1);
  const last = course.find(({ name }) => name === lastName);
  if (labs.openName !== undefined && !last)
    return { name: labs.openName, caption: t.states.open, title: labWords.freePlay, label: t.continue };
  const lab = last && !isCompleted(last) ? last : labAfter(lastName);
  if (!lab) return undefined;
  const standing = standingOf(lab);
  return {
    name: lab.name,
    caption: standing !== 'new' ? t.states[standing] : last ? t.upNext : t.startHere,
    title: lab.title[language.value],
    summary: lab.summary?.[language.value],
    label: standing === 'new' ? t.start : t.continue,
  };
});
</script>

<template>
  <section class="card row next" :aria-label="t.progress">
    <template v-if="offer">
      <div class="grow">
        <p class="caption">{{ offer.caption }}</p>
        <h2 class="truncate">{{ offer.title }}</h2>
        <p class="soft">{{ offer.summary }}</p>
      </div>
      <UiButton variant="primary" :icon="ArrowRight" @click="$emit('open', offer.name)">{{
        offer.label
      }}</UiButton>
    </template>
    <div class="total" :class="{ grow: !offer }">
      <strong v-if="labs.progress?.learner" class="truncate">{{ labs.progress.learner }}</strong>
      <span class="hint">{{ summary }}</span>
      <ProgressBar :label="summary" :fraction="done / course.length" tone="good" />
    </div>
  </section>
</template>

<style scoped>
.next {
  gap: 20px;
  padding: 14px 16px;
}
h2 {
  margin: 2px 0;
  font-size: var(--size-large);
}
.total {
  display: grid;
  align-self: stretch;
  align-content: center;
  gap: 4px;
  width: 200px;
}
.total:not(:first-child) {
  padding-left: 20px;
  border-left: 1px solid var(--line);
}
</style>
