<script setup lang="ts">
import { computed, ref } from 'vue';
import type { LinkEnd } from '../../shared/faults/wording.ts';
import CheckField from '../ui/CheckField.vue';
import type { Choice } from '../ui/choice.ts';
import NumberField from '../ui/NumberField.vue';
import SegmentedField from '../ui/SegmentedField.vue';
import SelectField from '../ui/SelectField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench } from '../workbench/store.ts';
import { useLinkEnds } from './use-link-ends.ts';
import { t } from './words.ts';

const { end, otherEnd } = defineProps<{ end: LinkEnd; otherEnd?: LinkEnd }>();

const effects = computed(() => [
  { value: 'cut', ...t.cut },
  { value: 'delay', ...t.delay },
]);

const workbench = useWorkbench();
const ends = useLinkEnds();
const choices = computed<Choice<LinkEnd>[]>(() => [
  ...ends.value.nodes,
  ...ends.value.actors,
  ...ends.value.crowds,
]);

const effect = ref('cut');
const from = ref(end);
const to = ref(otherEnd ?? choices.value.find(({ value }) => value !== end)?.value ?? end);
const bothWays = ref(true);
const delayMs = ref(500);

function submit(): Promise<unknown> {
  const link = { from: from.value, to: to.value, bothWays: bothWays.value };
  return workbench.run(
    effect.value === 'cut'
      ? { type: 'net.cut', ...link }
      : { type: 'net.delay', ...link, delayMs: delayMs.value },
  );
}
</script>

<template>
  <UiDialog :title="t.linkTitle" :submit :submit-label="effect === 'cut' ? t.cutLink : t.delayLink">
    <SegmentedField v-model="effect" :label="t.effect" :choices="effects" />
    <div class="columns">
      <SelectField v-model="from" :label="t.from" :choices />
      <SelectField v-model="to" :label="t.to" :choices />
    </div>
    <NumberField v-if="effect === 'delay'" v-model="delayMs" :label="t.delayMs" min="1" />
    <CheckField v-model="bothWays" :label="t.bothWays" />
  </UiDialog>
</template>
