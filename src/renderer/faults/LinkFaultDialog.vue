<script setup lang="ts">
import { computed, reactive } from 'vue';
import type { LinkEnd } from '../../shared/faults/reach.ts';
import CheckField from '../ui/CheckField.vue';
import type { Choice } from '../ui/choice.ts';
import SelectField from '../ui/SelectField.vue';
import FaultDialog from './FaultDialog.vue';
import { offersOn } from './offers.ts';
import { useLinkEnds } from './use-link-ends.ts';
import { t } from './words.ts';

const { end, otherEnd } = defineProps<{ end: LinkEnd; otherEnd?: LinkEnd }>();

const ends = useLinkEnds();
const choices = computed<Choice<LinkEnd>[]>(() => [
  ...ends.value.nodes,
  ...ends.value.actors,
  ...ends.value.crowds,
]);

const link = reactive({
  from: end,
  to: otherEnd ?? choices.value.find(({ value }) => value !== end)?.value ?? end,
  bothWays: true,
});
</script>

<template>
  <FaultDialog :title="t.linkTitle" :offers="offersOn('link')" :target="link">
    <div class="columns">
      <SelectField v-model="link.from" :label="t.from" :choices />
      <SelectField v-model="link.to" :label="t.to" :choices />
    </div>
    <CheckField v-model="link.bothWays" :label="t.bothWays" />
  </FaultDialog>
</template>
