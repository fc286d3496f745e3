<script setup lang="ts">
import { Inbox, Send } from '@lucide/vue';
import { computed } from 'vue';
import type { TopicStatus } from '../../shared/cluster/status.ts';
import ConsumerDialog from '../consumers/ConsumerDialog.vue';
import ProducerDialog from '../producers/ProducerDialog.vue';
import RecordBrowser from '../records/RecordBrowser.vue';
import { hrefOf, useRoute } from '../shell/route.ts';
import { useDialogs } from '../ui/dialogs.ts';
import { capitalised, plural } from '../ui/format.ts';
import UiButton from '../ui/UiButton.vue';
import UiMenu from '../ui/UiMenu.vue';
import UiPage from '../ui/UiPage.vue';
import UiTabs from '../ui/UiTabs.vue';
import { replicationFactorOf } from './figures.ts';
import { worstTrouble } from './health.ts';
import HealthBadge from './HealthBadge.vue';
import { topicMenu } from './menus.ts';
import PartitionTable from './PartitionTable.vue';
import TopicSettings from './TopicSettings.vue';

const { topic } = defineProps<{ topic: TopicStatus }>();

const VIEWS = { partitions: PartitionTable, records: RecordBrowser, settings: TopicSettings };

const route = useRoute();
const dialogs = useDialogs();

const view = computed(
  () => Object.entries(VIEWS).find(([name]) => name === route.path[1])?.[1] ?? PartitionTable,
);
const tabs = computed(() =>
  Object.entries(VIEWS).map(([name, component]) => ({
    title: capitalised(name),
    href: hrefOf('topics', topic.name, name),
    current: component === view.value,
  })),
);
</script>

<template>
  <UiPage :title="topic.name" :parent="{ title: 'Topics', href: hrefOf('topics') }">
    <template #summary>
      <HealthBadge :trouble="worstTrouble(topic)" />
      {{ plural(topic.partitions.length, 'partition') }} ·
      {{ plural(replicationFactorOf(topic), 'replica') }} · min ISR
      {{ topic.minInsyncReplicas }}
    </template>
    <template #actions>
      <template v-if="!topic.internal">
        <UiButton :icon="Send" @click="dialogs.open(ProducerDialog, { topic: topic.name })">Produce</UiButton>
        <UiButton :icon="Inbox" @click="dialogs.open(ConsumerDialog, { topic: topic.name })"
          >Consume</UiButton
        >
      </template>
      <UiMenu :label="`Actions for ${topic.name}`" :items="() => topicMenu(topic)" />
    </template>
    <template #bar><UiTabs label="Views of the topic" :tabs /></template>
    <component :is="view" :topic />
  </UiPage>
</template>
