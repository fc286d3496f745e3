<script setup lang="ts">
import { computed, ref } from 'vue';
import type { LinkEnd } from '../../shared/fault-wording.ts';
import CheckField from '../ui/CheckField.vue';
import type { Choice } from '../ui/choice.ts';
import NumberField from '../ui/NumberField.vue';
import SegmentedField from '../ui/SegmentedField.vue';
import SelectField from '../ui/SelectField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench } from '../workbench/store.ts';
import { useLinkEnds } from './use-link-ends.ts';

const { end } = defineProps<{ end: LinkEnd }>();

const EFFECTS = [
  { value: 'cut', label: 'Cut', hint: 'Nothing gets through until the fault is cleared.' },
  { value: 'delay', label: 'Delay', hint: 'Every message arrives late, and in order.' },
];

const workbench = useWorkbench();
const ends = useLinkEnds();
const choices = computed<Choice<LinkEnd>[]>(() => [
  ...ends.value.nodes,
  ...ends.value.actors,
  ...ends.value.crowds,
]);

const effect = ref('cut');
const from = ref(end);
const to = ref(choices.value.find(({ value }) => value !== end)?.value ?? end);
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
  <UiDialog
    title="Cut or delay a link"
    :submit
    :submit-label="effect === 'cut' ? 'Cut the link' : 'Delay the link'"
  >
    <SegmentedField v-model="effect" label="Effect" :choices="EFFECTS" />
    <div class="columns">
      <SelectField v-model="from" label="From" :choices />
      <SelectField v-model="to" label="To" :choices />
    </div>
    <NumberField v-if="effect === 'delay'" v-model="delayMs" label="Delay (ms)" min="1" />
    <CheckField v-model="bothWays" label="In both directions" />
  </UiDialog>
</template>
