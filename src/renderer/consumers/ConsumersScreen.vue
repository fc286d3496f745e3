<script setup lang="ts">
import { FlaskConical, Inbox, Plus } from '@lucide/vue';
import { computed } from 'vue';
import GroupActions from '../groups/GroupActions.vue';
import { hrefOf, useRoute } from '../shell/route.ts';
import CreateTopicDialog from '../topics/CreateTopicDialog.vue';
import { useTopicNames } from '../topics/use-topic-names.ts';
import ActionError from '../ui/ActionError.vue';
import { useDialogs } from '../ui/dialogs.ts';
import EmptyState from '../ui/EmptyState.vue';
import type { MenuItem } from '../ui/menu.ts';
import UiButton from '../ui/UiButton.vue';
import UiMenu from '../ui/UiMenu.vue';
import UiPage from '../ui/UiPage.vue';
import UiTabs from '../ui/UiTabs.vue';
import { useAction } from '../ui/use-action.ts';
import ConsumerDialog from './ConsumerDialog.vue';
import { EXPERIMENTS, stage } from './experiments.ts';
import GroupPage from './GroupPage.vue';
import { useConsumers } from './store.ts';
import { t } from './words.ts';

const route = useRoute();
const dialogs = useDialogs();
const consumers = useConsumers();
const topics = useTopicNames();
const staging = useAction();

const group = computed(
  () => consumers.groups.find(({ name }) => name === route.path[0]) ?? consumers.groups[0],
);
const tabs = computed(() =>
  consumers.groups.map((each) => ({
    title: each.name || t.noGroup,
    href: hrefOf('consumers', each.name),
    current: each === group.value,
  })),
);
const experiments = computed(
  () =>
    EXPERIMENTS.map((each) => ({
      label: t.experiments[each.name].title,
      hint: t.experiments[each.name].summary,
      disabled: staging.busy,
      select: () => staging.run(() => stage(each)),
    })) satisfies MenuItem[],
);
</script>

<template>
  <UiPage :title="t.title">
    <template #summary>{{ staging.busy ? t.staging : '' }}</template>
    <template #actions>
      <GroupActions v-if="group?.name" :group />
      <UiMenu v-if="group" :label="t.stageExperiment" :items="() => [experiments]">
        <UiButton :icon="FlaskConical">{{ t.stageExperiment }}</UiButton>
      </UiMenu>
      <UiButton v-if="topics.length > 0" :icon="Plus" @click="dialogs.open(ConsumerDialog, {})">{{
        t.newConsumer
      }}</UiButton>
      <UiButton v-else :icon="Plus" @click="dialogs.open(CreateTopicDialog, {})">{{
        t.createTopic
      }}</UiButton>
    </template>
    <template v-if="group" #bar><UiTabs :label="t.groups" :tabs /></template>

    <ActionError :action="staging" />
    <GroupPage v-if="group" :key="group.name" :group />
    <EmptyState v-else :icon="Inbox" :title="t.empty">
      {{ t.emptyHint }}
      <template #actions>
        <button
          v-for="{ label, hint, disabled, select } in experiments"
          :key="label"
          class="card experiment"
          :disabled
          @click="select"
        >
          <strong class="row"><FlaskConical class="toned" data-tone="accent" />{{ label }}</strong>
          <span class="hint">{{ hint }}</span>
        </button>
      </template>
    </EmptyState>
  </UiPage>
</template>

<style scoped>
.experiment {
  display: grid;
  gap: 4px;
  width: 230px;
  padding: 12px 14px;
  text-align: left;
}
.experiment:enabled:hover {
  border-color: var(--accent);
}
</style>
