<script setup lang="ts">
import { Circle, CircleCheck, CircleDot, CircleX, Lightbulb } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { QuestionView } from '../../../shared/labs/view.ts';
import ActionError from '../../ui/ActionError.vue';
import NumberField from '../../ui/NumberField.vue';
import UiButton from '../../ui/UiButton.vue';
import UiNotice from '../../ui/UiNotice.vue';
import { useAction } from '../../ui/use-action.ts';
import { useLabs } from '../store.ts';
import LabText from './LabText.vue';
import { t } from './words.ts';

const { question } = defineProps<{ title: string; question: QuestionView }>();

const labs = useLabs();
const action = useAction();
const typed = ref(question.given ?? undefined);

const isRight = computed(() => question.given === question.result?.answer);
const options = computed(() =>
  question.options.map((text, index) => {
    if (index === question.result?.answer)
      return { text, icon: CircleCheck, tone: 'good', note: t.rightAnswer };
    if (index !== question.given) return { text, icon: Circle };
    return question.result
      ? { text, icon: CircleX, tone: 'warn', note: t.yours }
      : { text, icon: CircleDot, tone: 'accent' };
  }),
);

function give(answer: number | undefined): void {
  if (answer !== undefined && !question.result)
    void action.run(() => labs.call('answerQuestion', { id: question.id, answer }));
}
</script>

<template>
  <section class="question" :aria-label="title">
    <h3 class="caption">{{ title }}</h3>
    <LabText :text="question.ask" class="ask" />
    <!-- Buttons, since an arrow key on a radio button would give an answer that cannot be taken back. -->
    <button
      v-for="({ text, icon, tone, note }, index) in options"
      :key="index"
      class="option"
      :data-tone="tone"
      :aria-pressed="index === question.given"
      :aria-disabled="!!question.result"
      @click="give(index)"
    >
      <component :is="icon" :class="tone ? 'toned' : 'faint'" />
      <span class="grow">
        <LabText :text />
        <span v-if="note" class="caption toned">{{ note }}</span>
      </span>
    </button>
    <template v-if="options.length === 0">
      <form v-if="!question.result" class="row typed" @submit.prevent="give(typed)">
        <div class="grow"><NumberField v-model="typed" :label="t.yourNumber" step="any" /></div>
        <UiButton type="submit">{{ t.answer }}</UiButton>
      </form>
      <p v-if="question.given !== null" class="soft">{{ t.noted(question.given) }}</p>
    </template>
    <UiNotice
      v-if="question.result"
      :tone="isRight ? 'good' : 'accent'"
      :icon="isRight ? undefined : Lightbulb"
      role="status"
    >
      <strong>{{ isRight ? t.right : question.given === null ? t.unanswered : t.wrong }}</strong>
      <p v-if="options.length === 0 && !isRight">{{ t.numberWas(question.result.answer) }}</p>
      <LabText v-if="question.result.explain" :text="question.result.explain" />
    </UiNotice>
    <button
      v-else-if="labs.awaitedPrediction?.id === question.id"
      class="hint link skip"
      @click="labs.skipped.add(question.id)"
    >
      {{ t.skip }}
    </button>
    <ActionError :action />
  </section>
</template>

<style scoped>
.question {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
}
.ask {
  margin-bottom: 2px;
  font-weight: 500;
}
.option {
  display: flex;
  gap: 8px;
  padding: 7px 10px;
  border: 1px solid var(--tone-line, var(--line-strong));
  border-radius: var(--radius);
  background: var(--tone-wash, var(--surface));
}
.option > .lucide {
  margin-top: 3px;
}
.option[aria-disabled='false']:hover {
  border-color: var(--accent);
}
.option[aria-disabled='true'] {
  cursor: default;
}
.typed {
  align-items: end;
}
.skip {
  justify-self: start;
}
</style>
