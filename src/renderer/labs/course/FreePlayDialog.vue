<script setup lang="ts">
import { ref } from 'vue';
import { DEFAULT_RACKS } from '../../../shared/cluster/spec.ts';
import RackPlanner from '../../clusters/RackPlanner.vue';
import UiDialog from '../../ui/UiDialog.vue';
import { useLabs } from '../store.ts';
import { t as labWords } from '../words.ts';
import { t } from './words.ts';

const labs = useLabs();
const racks = ref([...DEFAULT_RACKS]);

const submit = () => labs.enter(labs.call('openFreePlay', { racks: racks.value }));
</script>

<template>
  <UiDialog :title="labWords.freePlay" :description="t.freePlayMeaning" wide :submit :submit-label="t.start">
    <RackPlanner v-model="racks" />
  </UiDialog>
</template>
