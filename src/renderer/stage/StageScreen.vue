<script setup lang="ts">
import { CirclePlay, Eye, FoldHorizontal, HeartPulse, Layers, Plus, SlidersHorizontal } from '@lucide/vue';
import { computed } from 'vue';
import AddBrokerDialog from '../cluster/AddBrokerDialog.vue';
import BrokerSettingsDialog from '../cluster/BrokerSettingsDialog.vue';
import { t as clusterWords } from '../cluster/words.ts';
import { watchFirstLoss } from '../labs/first-loss.ts';
import { t as labWords } from '../labs/words.ts';
import CreateTopicDialog from '../topics/CreateTopicDialog.vue';
import { healthStats } from '../topics/health.ts';
import PendingDeletions from '../topics/PendingDeletions.vue';
import ActionError from '../ui/ActionError.vue';
import { useDialogs } from '../ui/dialogs.ts';
import { formatCount } from '../ui/format.ts';
import type { MenuItem } from '../ui/menu.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiButton from '../ui/UiButton.vue';
import UiMenu from '../ui/UiMenu.vue';
import UiNotice from '../ui/UiNotice.vue';
import UiPage from '../ui/UiPage.vue';
import { useWorld } from '../workbench/store.ts';
import StageLegend from './StageLegend.vue';
import StagePicture from './StagePicture.vue';
import { useStage } from './store.ts';
import { t } from './words.ts';

const world = useWorld();
const stage = useStage();
const dialogs = useDialogs();

const topics = computed(() => world.value.cluster.topics);
const alarms = computed(() => healthStats(stage.shownTopics).filter(({ tone, value }) => tone && value));

const viewMenu = (): MenuItem[][] => [
  [
    {
      label: stage.showsInternal ? t.hideInternal : t.showInternal,
      icon: Layers,
      select: () => (stage.showsInternal = !stage.showsInternal),
    },
    {
      label: stage.showsRoutine ? t.hideRoutine : t.showRoutine,
      hint: t.routineHint,
      icon: HeartPulse,
      select: () => (stage.showsRoutine = !stage.showsRoutine),
    },
  ],
  stage.plan.unfolded.map(({ id, name }) => ({
    label: t.fold(name),
    icon: FoldHorizontal,
    select: () => stage.choices.set(id, false),
  })),
];
</script>

<template>
  <UiPage :title="t.title">
    <template #summary>
      <span v-if="alarms.length < 2">{{ t.summary(world.cluster.brokers.length, stage.racks.length) }}</span>
      <UiBadge
        v-for="{ label, value, tone, meaning } in alarms"
        :key="label"
        :tone
        :title="meaning"
        role="group"
        :aria-label="label"
      >
        {{ label }} · {{ formatCount(Number(value)) }}
      </UiBadge>
    </template>
    <template #actions>
      <UiMenu :label="t.view" :items="viewMenu">
        <UiButton variant="quiet" :icon="Eye">{{ t.view }}</UiButton>
      </UiMenu>
      <UiButton :icon="SlidersHorizontal" @click="dialogs.open(BrokerSettingsDialog, {})">{{
        clusterWords.settings
      }}</UiButton>
      <UiButton :icon="Plus" @click="dialogs.open(AddBrokerDialog, {})">{{
        clusterWords.addBroker
      }}</UiButton>
    </template>

    <div class="sheet">
      <div class="notices">
        <ActionError :action="stage.action" />
        <PendingDeletions />
        <UiNotice v-if="topics.length === 0" tone="accent" class="empty">
          <strong>{{ t.emptyTitle }}</strong> {{ t.emptyText }}
          <template #action>
            <UiButton v-if="!world.lab" small :icon="CirclePlay" @click="watchFirstLoss">{{
              labWords.firstLoss
            }}</UiButton>
            <UiButton small variant="primary" :icon="Plus" @click="dialogs.open(CreateTopicDialog, {})">{{
              t.newTopic
            }}</UiButton>
          </template>
        </UiNotice>
      </div>
      <StagePicture />
      <StageLegend :class="{ idle: topics.length === 0 }" />
    </div>
  </UiPage>
</template>

<style scoped>
.sheet {
  position: absolute;
  inset: 0;
  display: flex;
  flex-direction: column;
}
.notices {
  display: grid;
  gap: 6px;
  margin: 10px 16px 0;
}
.notices:empty {
  display: none;
}
.notices > .empty {
  align-items: center;
}
.idle {
  visibility: hidden;
}
</style>
