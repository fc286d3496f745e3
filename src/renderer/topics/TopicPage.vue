<script setup lang="ts">
import { Inbox, Send } from '@lucide/vue';
import { computed } from 'vue';
import type { TopicStatus } from '../../shared/cluster/status.ts';
import ConsumerDialog from '../consumers/ConsumerDialog.vue';
import { isRemote } from '../connections/remote.ts';
import FilesView from '../partitions/files/FilesView.vue';
import PartitionsView from '../partitions/PartitionsView.vue';
import ProducerDialog from '../producers/ProducerDialog.vue';
import RecordBrowser from '../records/RecordBrowser.vue';
import { hrefOf, useRoute } from '../shell/route.ts';
import { useDialogs } from '../ui/dialogs.ts';
import UiButton from '../ui/UiButton.vue';
import UiMenu from '../ui/UiMenu.vue';
import UiPage from '../ui/UiPage.vue';
import UiTabs from '../ui/UiTabs.vue';
import { replicationFactorOf } from './figures.ts';
import { worstTrouble } from './health.ts';
import HealthBadge from './HealthBadge.vue';
import { topicMenu } from './menus.ts';
import TopicSettings from './TopicSettings.vue';
import { t } from './words.ts';

const { topic } = defineProps<{ topic: TopicStatus }>();

const VIEWS = {
  partitions: PartitionsView,
  records: RecordBrowser,
  files: FilesView,
  settings: TopicSettings,
};
const NAMES = (Object.keys(VIEWS) as (keyof typeof VIEWS)[]).filter(
  (name) => name !== 'files' || !isRemote(),
);

const route = useRoute();
const dialogs = useDialogs();

const view = computed(() => NAMES.find((name) => name === route.path[1]) ?? 'partitions');
/** The partition in view stays so from tab to tab. */
const tabs = computed(() =>
  NAMES.map((name) => ({
    title: t.views[name],
    href: hrefOf('topics', topic.name, name, ...route.path.slice(2, 3)),
    current: name === view.value,
  })),
);
</script>

<template>
  <UiPage :title="topic.name" :parent="{ title: t.topics, href: hrefOf('topics') }">
    <template #summary>
      <HealthBadge :trouble="worstTrouble(topic)" />
      {{ t.summary(topic.partitions.length, replicationFactorOf(topic), topic.minInsyncReplicas) }}
    </template>
    <template #actions>
      <template v-if="!topic.internal">
        <UiButton :icon="Send" @click="dialogs.open(ProducerDialog, { topic: topic.name })">{{
          t.produce
        }}</UiButton>
        <UiButton :icon="Inbox" @click="dialogs.open(ConsumerDialog, { topic: topic.name })">{{
          t.consume
        }}</UiButton>
      </template>
      <UiMenu :label="t.actionsFor(topic.name)" :items="() => topicMenu(topic)" />
    </template>
    <template #bar><UiTabs :label="t.viewsLabel" :tabs /></template>
    <!-- Unsaved settings outlast a look at another tab. -->
    <KeepAlive include="TopicSettings"><component :is="VIEWS[view]" :topic /></KeepAlive>
  </UiPage>
</template>
