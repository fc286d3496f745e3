<script setup lang="ts">
import { computed, reactive, ref } from 'vue';
import { ErrorCode } from '../../shared/error-codes.ts';
import type { Parameter, Target, TargetFields } from '../../shared/faults/declaration.ts';
import type { Fault } from '../../shared/faults/fault.ts';
import { language } from '../language.ts';
import NumberField from '../ui/NumberField.vue';
import SegmentedField from '../ui/SegmentedField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench } from '../workbench/store.ts';
import ErrorField from './ErrorField.vue';
import type { FaultOffer } from './offers.ts';
import { t } from './words.ts';

/** Asks which of the offers, and for its parameters. The slot asks for the target. */
const { offers, target } = defineProps<{
  title: string;
  offers: readonly FaultOffer[];
  target: TargetFields<Target>;
}>();

const workbench = useWorkbench();
const chosen = ref(
  Math.max(
    0,
    offers.findIndex(({ isUsual }) => isUsual),
  ),
);
const offer = computed(() => offers[chosen.value]);
const choices = computed(() =>
  offers.map(({ [language.value]: { name, hint } }, value) => ({ value, label: name, hint })),
);

const initialOf = (parameter: Parameter): number =>
  parameter.input === 'number' ? parameter.initial : ErrorCode.NOT_LEADER_OR_FOLLOWER;
const answers = reactive(
  offers.map(({ asks }) =>
    asks.map(([field, parameter]) => ({ field, parameter, value: initialOf(parameter) })),
  ),
);

function submit(): Promise<unknown> {
  const own = Object.fromEntries((answers[chosen.value] ?? []).map(({ field, value }) => [field, value]));
  return workbench.run({ type: offer.value?.type, ...target, ...offer.value?.preset, ...own } as Fault);
}
</script>

<template>
  <UiDialog :title :submit :submit-label="offer?.[language].submit ?? t.setFault">
    <SegmentedField v-if="offers.length > 1" v-model="chosen" :label="t.effect" :choices />
    <template v-for="answer in answers[chosen]" :key="answer.field">
      <NumberField
        v-if="answer.parameter.input === 'number'"
        v-model="answer.value"
        :label="answer.parameter.label[language]"
        min="1"
      />
      <ErrorField v-else v-model="answer.value" />
    </template>
    <slot />
  </UiDialog>
</template>
