<script setup lang="ts">
import { Inbox, Plus } from '@lucide/vue';
import { computed } from 'vue';
import GroupActions from '../groups/GroupActions.vue';
import LabLinks from '../labs/LabLinks.vue';
import { hrefOf, useRoute } from '../shell/route.ts';
import { useNewActor } from '../topics/use-new-actor.ts';
import EmptyState from '../ui/EmptyState.vue';
import UiButton from '../ui/UiButton.vue';
import UiPage from '../ui/UiPage.vue';
import UiTabs from '../ui/UiTabs.vue';
import ConsumerDialog from './ConsumerDialog.vue';
import GroupPage from './GroupPage.vue';
import { useConsumers } from './store.ts';
import { t } from './words.ts';

const route = useRoute();
const consumers = useConsumers();
const creation = useNewActor(ConsumerDialog, () => t.newConsumer);

const group = computed(
  () => consumers.groups.find(({ name }) => name === route.path[0]) ?? consumers.groups[0],
);
const groupFirst = computed(() => route.path[1] === 'group');
const tabs = computed(() =>
  consumers.groups.map((each) => ({
    title: each.name || t.noGroup,
    href: hrefOf('consumers', each.name, ...route.path.slice(1)),
    current: each === group.value,
  })),
);
</script>

<template>
  <UiPage :title="t.title">
    <template v-if="group?.name" #summary>
      <span class="truncate">{{ t.inGroup(group.name) }}</span>
    </template>
    <template v-if="group" #actions>
      <GroupActions v-if="group.name" :group />
      <UiButton :icon="Plus" @click="creation.open">{{ creation.label }}</UiButton>
    </template>
    <template v-if="group" #bar><UiTabs :label="t.groups" :tabs /></template>

    <GroupPage v-if="group" :key="`${groupFirst} ${group.name}`" :group :group-first />
    <EmptyState v-else :icon="Inbox" :title="t.empty">
      {{ t.emptyHint }}
      <template #actions>
        <UiButton variant="primary" :icon="Plus" @click="creation.open">{{ creation.label }}</UiButton>
        <div class="row wrap labs"><LabLinks track="consuming" /></div>
      </template>
    </EmptyState>
  </UiPage>
</template>

<style scoped>
.labs {
  flex-basis: 100%;
  justify-content: center;
  margin-top: 12px;
}
</style>
