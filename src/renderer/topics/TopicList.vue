<script setup lang="ts">
import { Layers, Plus } from '@lucide/vue';
import { computed, ref } from 'vue';
import { sortedTopics } from '../cluster/holdings.ts';
import { hrefOf } from '../shell/route.ts';
import { useDialogs } from '../ui/dialogs.ts';
import EmptyState from '../ui/EmptyState.vue';
import { formatBytes, formatCount, plural } from '../ui/format.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiButton from '../ui/UiButton.vue';
import UiMenu from '../ui/UiMenu.vue';
import UiPage from '../ui/UiPage.vue';
import UiPager from '../ui/UiPager.vue';
import { usePage } from '../ui/use-page.ts';
import { useWorld } from '../workbench/store.ts';
import CreateTopicDialog from './CreateTopicDialog.vue';
import { bytesOnDisk, offsetSpanOf, replicationFactorOf } from './figures.ts';
import { worstTrouble } from './health.ts';
import HealthBadge from './HealthBadge.vue';
import { topicMenu } from './menus.ts';
import PendingDeletions from './PendingDeletions.vue';

const world = useWorld();
const dialogs = useDialogs();

const filter = ref('');
const topics = computed(() => sortedTopics(world.value.cluster.topics));
const page = usePage(() =>
  topics.value.filter(({ name }) => name.toLowerCase().includes(filter.value.trim().toLowerCase())),
);
const create = (): void => dialogs.open(CreateTopicDialog, {});
</script>

<template>
  <UiPage title="Topics">
    <template v-if="topics.length > 0" #summary>{{ plural(topics.length, 'topic') }}</template>
    <template v-if="topics.length > 0" #actions>
      <UiPager v-model="page.start" :total="page.total" />
      <input
        v-model="filter"
        type="search"
        class="input filter"
        aria-label="Filter topics"
        placeholder="Filter"
      />
      <UiButton variant="primary" :icon="Plus" @click="create">New topic</UiButton>
    </template>

    <PendingDeletions />
    <EmptyState v-if="topics.length === 0" :icon="Layers" title="No topics yet">
      A topic is a log in partitions, each copied to several brokers. Everything else starts from one.
      <template #actions
        ><UiButton variant="primary" :icon="Plus" @click="create">New topic</UiButton></template
      >
    </EmptyState>
    <EmptyState v-else-if="page.total === 0" title="No topic matches"
      >Try a shorter part of its name.</EmptyState
    >
    <div v-else class="card clipped">
      <table class="table" aria-label="Topics">
        <thead>
          <tr>
            <th class="filling">Name</th>
            <th>State</th>
            <th class="number">Partitions</th>
            <th class="number">Replicas</th>
            <th class="number">Min ISR</th>
            <th
              class="number"
              title="From log start to high watermark. Compaction and transactions leave gaps."
            >
              Offsets
            </th>
            <th class="number" title="Of all replicas">On disk</th>
            <th><span class="visually-hidden">Actions</span></th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="topic in page.items" :key="topic.id">
            <th scope="row" class="filling">
              <div class="row">
                <a class="link truncate" :href="hrefOf('topics', topic.name)">{{ topic.name }}</a>
                <UiBadge v-if="topic.internal">Internal</UiBadge>
                <UiBadge v-if="topic.overrides['cleanup.policy']?.includes('compact')">Compacted</UiBadge>
              </div>
            </th>
            <td><HealthBadge :trouble="worstTrouble(topic)" /></td>
            <td class="number">{{ formatCount(topic.partitions.length) }}</td>
            <td class="number">{{ replicationFactorOf(topic) }}</td>
            <td class="number">{{ topic.minInsyncReplicas }}</td>
            <td class="number">{{ formatCount(offsetSpanOf(topic)) }}</td>
            <td class="number">{{ formatBytes(bytesOnDisk(topic.partitions)) }}</td>
            <td class="menu-cell">
              <UiMenu :label="`Actions for ${topic.name}`" :items="() => topicMenu(topic)" />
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
