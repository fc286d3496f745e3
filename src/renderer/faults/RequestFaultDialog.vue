<script setup lang="ts">
import { computed, ref } from 'vue';
import type { LinkEnd } from '../../shared/fault-wording.ts';
import { choicesOf, type Choice } from '../ui/choice.ts';
import NumberField from '../ui/NumberField.vue';
import SegmentedField from '../ui/SegmentedField.vue';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench, useWorld } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import { useLinkEnds } from './use-link-ends.ts';

const { end } = defineProps<{ end: LinkEnd }>();

type Effect = 'request' | 'response' | 'error';
const EFFECTS: Choice<Effect>[] = [
  {
    value: 'request',
    label: 'Drop the request',
    hint: 'It is never carried out, and its connection breaks.',
  },
  {
    value: 'response',
    label: 'Drop the response',
    hint: 'It is carried out, but the connection breaks before the client hears.',
  },
  { value: 'error', label: 'Fail it', hint: 'It is answered with an error, and not carried out.' },
];
const NOT_LEADER_OR_FOLLOWER = 6;

const workbench = useWorkbench();
const ends = useLinkEnds();
const known = useQuery('listTrapChoices', () => ({}));
const nodes = computed(() => [{ value: undefined, label: 'Any node' }, ...ends.value.nodes]);
const errors = computed(() =>
  (known.value?.errors ?? []).map(({ code, name, retriable }) => ({
    value: code,
    label: `${name} (${code})`,
    hint: retriable ? 'Clients retry after this error.' : 'Kafka does not class this error as retriable.',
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
  <UiDialog title="Drop or fail a request" :submit submit-label="Set the fault">
    <SegmentedField v-model="effect" label="Effect" :choices="EFFECTS" />
    <SelectField v-if="effect === 'error'" v-model="errorCode" label="Error" :choices="errors" />
    <div class="columns">
      <SelectField v-model="api" label="Request" :choices="choicesOf(known.value?.apis ?? [])" />
      <NumberField v-model="count" label="How many" min="1" />
    </div>
    <div class="columns">
      <SelectField v-model="nodeId" label="Sent to" :choices="nodes" />
      <TextField
        v-model="clientId"
        label="From client id"
        placeholder="Any client"
        hint="A broker's is broker-1."
      />
    </div>
  </UiDialog>
</template>
