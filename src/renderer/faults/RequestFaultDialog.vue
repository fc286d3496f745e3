<script setup lang="ts">
import { computed, ref } from 'vue';
import type { LinkEnd } from '../../shared/faults/reach.ts';
import { choicesOf } from '../ui/choice.ts';
import NumberField from '../ui/NumberField.vue';
import SelectField from '../ui/SelectField.vue';
import TextField from '../ui/TextField.vue';
import { useWorld } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import FaultDialog from './FaultDialog.vue';
import { offersOn } from './offers.ts';
import { useLinkEnds } from './use-link-ends.ts';
import { t } from './words.ts';

const { end } = defineProps<{ end: LinkEnd }>();

const ends = useLinkEnds();
const served = useQuery('listRequestNames', () => ({}));
const nodes = computed(() => [{ value: undefined, label: t.anyNode }, ...ends.value.nodes]);

const isConsumer = useWorld().value.consumers.some(({ spec }) => spec.name === end);
const api = ref(isConsumer ? 'OffsetCommit' : 'Produce');
const count = ref(1);
const nodeId = ref(typeof end === 'number' ? end : undefined);
const clientId = ref(typeof end === 'string' ? end : '');
</script>

<template>
  <FaultDialog
    :title="t.requestTitle"
    :offers="offersOn('requests')"
    :target="{ api, count, nodeId, clientId: clientId.trim() || undefined }"
  >
    <div class="columns">
      <SelectField v-model="api" :label="t.request" :choices="choicesOf(served.value ?? [])" />
      <NumberField v-model="count" :label="t.count" min="1" />
    </div>
    <div class="columns">
      <SelectField v-model="nodeId" :label="t.sentTo" :choices="nodes" />
      <TextField v-model="clientId" :label="t.clientId" :placeholder="t.anyClient" :hint="t.clientIdHint" />
    </div>
  </FaultDialog>
</template>
