<script setup lang="ts">
import { computed, ref } from 'vue';
import type { LinkEnd } from '../../shared/faults/wording.ts';
import { choicesOf, type Choice } from '../ui/choice.ts';
import NumberField from '../ui/NumberField.vue';
import SegmentedField from '../ui/SegmentedField.vue';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench, useWorld } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import { useLinkEnds } from './use-link-ends.ts';
import { t } from './words.ts';

const { end } = defineProps<{ end: LinkEnd }>();

type Effect = 'request' | 'response' | 'error';
const effects = computed<Choice<Effect>[]>(() => [
  { value: 'request', ...t.dropRequest },
  { value: 'response', ...t.dropResponse },
  { value: 'error', ...t.fail },
]);
const NOT_LEADER_OR_FOLLOWER = 6;

const workbench = useWorkbench();
const ends = useLinkEnds();
const known = useQuery('listTrapChoices', () => ({}));
const nodes = computed(() => [{ value: undefined, label: t.anyNode }, ...ends.value.nodes]);
const errors = computed(() =>
  (known.value?.errors ?? []).map(({ code, name, retriable }) => ({
    value: code,
    label: `${name} (${code})`,
    hint: retriable ? t.retriable : t.notRetriable,
  })),
);

const effect = ref<Effect>('response');
const isConsumer = useWorld().value.consumers.some(({ spec }) => spec.name === end);
const api = ref(isConsumer ? 'OffsetCommit' : 'Produce');
const count = ref(1);
const nodeId = ref(typeof end === 'number' ? end : undefined);
const clientId = ref(typeof end === 'string' ? end : '');
const errorCode = ref(NOT_LEADER_OR_FOLLOWER);

function submit(): Promise<unknown> {
  const trap = {
    api: api.value,
    count: count.value,
    nodeId: nodeId.value,
    clientId: clientId.value.trim() || undefined,
  };
  return workbench.run(
    effect.value === 'error'
      ? { type: 'request.fail', ...trap, errorCode: errorCode.value }
      : { type: 'request.drop', ...trap, lose: effect.value },
  );
}
</script>

<template>
  <UiDialog :title="t.requestTitle" :submit :submit-label="t.setFault">
    <SegmentedField v-model="effect" :label="t.effect" :choices="effects" />
    <SelectField v-if="effect === 'error'" v-model="errorCode" :label="t.error" :choices="errors" />
    <div class="columns">
      <SelectField v-model="api" :label="t.request" :choices="choicesOf(known.value?.apis ?? [])" />
      <NumberField v-model="count" :label="t.count" min="1" />
    </div>
    <div class="columns">
      <SelectField v-model="nodeId" :label="t.sentTo" :choices="nodes" />
      <TextField v-model="clientId" :label="t.clientId" :placeholder="t.anyClient" :hint="t.clientIdHint" />
    </div>
  </UiDialog>
</template>
