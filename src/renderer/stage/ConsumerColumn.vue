<script setup lang="ts">
import { computed } from 'vue';
import ConsumerDialog from '../consumers/ConsumerDialog.vue';
import { hrefOf } from '../shell/route.ts';
import { useDialogs } from '../ui/dialogs.ts';
import { useWorld } from '../workbench/store.ts';
import { groupCasts } from './cast.ts';
import { t } from './client-words.ts';
import GroupBox from './GroupBox.vue';
import SideColumn from './SideColumn.vue';

const MOST = 12;

const world = useWorld();
const dialogs = useDialogs();
const casts = computed(() => groupCasts(world.value));
</script>

<template>
  <SideColumn
    :title="t.consumers"
    :add-label="t.newConsumer"
    :href="hrefOf('consumers')"
    :hidden-count="casts.length - MOST"
    @add="dialogs.open(ConsumerDialog, {})"
  >
    <GroupBox v-for="cast in casts.slice(0, MOST)" :key="cast.id" :cast />
  </SideColumn>
</template>
