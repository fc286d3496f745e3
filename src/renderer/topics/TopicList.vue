<script setup lang="ts">
import { Layers, Plus } from '@lucide/vue';
import { computed, ref } from 'vue';
import { sortedTopics } from '../cluster/holdings.ts';
import { isRemote } from '../connections/remote.ts';
import CountText from '../records/CountText.vue';
import { useCounts } from '../records/use-counts.ts';
import { hrefOf } from '../shell/route.ts';
import ActionsHeader from '../ui/ActionsHeader.vue';
import { useDialogs } from '../ui/dialogs.ts';
import EmptyState from '../ui/EmptyState.vue';
import { formatBytes, formatCount } from '../ui/format.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiButton from '../ui/UiButton.vue';
import UiMenu from '../ui/UiMenu.vue';
import UiPage from '../ui/UiPage.vue';
import UiPager from '../ui/UiPager.vue';
import { usePage } from '../ui/use-page.ts';
import { useWorld } from '../workbench/store.ts';
import CreateTopicDialog from './CreateTopicDialog.vue';
import { bytesOnDisk, replicationFactorOf } from './figures.ts';
import { worstTrouble } from './health.ts';
import HealthBadge from './HealthBadge.vue';
import { topicMenu } from './menus.ts';
import PendingDeletions from './PendingDeletions.vue';
import { t } from './words.ts';

const world = useWorld();
const dialogs = useDialogs();

const filter = ref('');
const topics = computed(() => sortedTopics(world.value.cluster.topics));
const page = usePage(() =>
  topics.value.filter(({ name }) => name.toLowerCase().includes(filter.value.trim().toLowerCase())),
);
const counts = useCounts(
  () => new Map(page.items.map(({ name }) => [name, { topic: name }])),
  () => page.items.flatMap(({ partitions }) => partitions),
);
const create = (): void => dialogs.open(CreateTopicDialog, {});
</script>

<template>
  <UiPage :title="t.topics">
    <template v-if="topics.length > 0" #summary>{{ t.topicCount(topics.length) }}</template>
    <template v-if="topics.length > 0" #actions>
      <UiPager v-model="page.start" :total="page.total" />
      <input
        v-model="filter"
        type="search"
        class="input filter"
        :aria-label="t.filterTopics"
        :placeholder="t.filter"
      />
      <UiButton variant="primary" :icon="Plus" @click="create">{{ t.newTopic }}</UiButton>
    </template>

    <PendingDeletions />
    <EmptyState v-if="topics.length === 0" :icon="Layers" :title="t.noTopicsTitle">
      {{ t.noTopics }}
      <template #actions
        ><UiButton variant="primary" :icon="Plus" @click="create">{{ t.newTopic }}</UiButton></template
      >
    </EmptyState>
    <EmptyState v-else-if="page.total === 0" :title="t.noMatchTitle">{{ t.noMatch }}</EmptyState>
    <div v-else class="card clipped">
      <table class="table" :aria-label="t.topics">
        <thead>
          <tr>
            <th class="filling">{{ t.name }}</th>
            <th>{{ t.state }}</th>
            <th class="number">{{ t.partitions }}</th>
            <th class="number">{{ t.replicas }}</th>
            <th class="number">{{ t.minIsr }}</th>
            <th class="number">{{ t.records }}</th>
            <th v-if="!isRemote()" class="number" :title="t.ofAllReplicas">{{ t.onDisk }}</th>
            <ActionsHeader />
          </tr>
        </thead>
        <tbody>
          <tr v-for="topic in page.items" :key="topic.id">
            <th scope="row" class="filling">
              <div class="row">
                <a class="link truncate" :href="hrefOf('topics', topic.name)">{{ topic.name }}</a>
                <UiBadge v-if="topic.internal">{{ t.internal }}</UiBadge>
                <UiBadge v-if="topic.overrides['cleanup.policy']?.includes('compact')">{{
                  t.compacted
                }}</UiBadge>
              </div>
            </th>
            <td><HealthBadge :trouble="worstTrouble(topic)" /></td>
            <td class="number">{{ formatCount(topic.partitions.length) }}</td>
            <td class="number">{{ replicationFactorOf(topic) }}</td>
            <td class="number">{{ topic.minInsyncReplicas || '–' }}</td>
            <td class="number">
              <CountText :count="counts.value?.get(topic.name)" :failure="counts.failure" />
            </td>
            <td v-if="!isRemote()" class="number">{{ formatBytes(bytesOnDisk(topic.partitions)) }}</td>
            <td class="menu-cell">
              <UiMenu :label="t.actionsFor(topic.name)" :items="() => topicMenu(topic)" />
            </td>
          </tr>
        </tbody>
      </table>
    </div>
  </UiPage>
</template>

<style scoped>
.filter {
  width: 200px;
}
</style>
