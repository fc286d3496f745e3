<script setup lang="ts">
import { Play, Square, X } from '@lucide/vue';
import { computed } from 'vue';
import ProgressBar from '../ui/ProgressBar.vue';
import UiButton from '../ui/UiButton.vue';
import UiPager from '../ui/UiPager.vue';
import { usePage } from '../ui/use-page.ts';
import FailureNotice from '../workbench/FailureNotice.vue';
import RecordTable from './RecordTable.vue';
import { useSearch, type SearchRequest } from './use-search.ts';
import { t } from './words.ts';

const { request } = defineProps<{ name: string; request: SearchRequest }>();
const emit = defineEmits<{ close: [] }>();

const search = useSearch(request);
const page = usePage(() => search.matches);
const coverage = computed(() =>
  t.searchStates[search.state]({
    matches: search.matches.length,
    records: search.records,
    percent: Math.floor(100 * search.fraction),
  }),
);
</script>

<template>
  <div class="row">
    <ProgressBar class="progress" :label="t.progress" :fraction="search.fraction" />
    <p class="soft number grow" role="status" :aria-busy="search.state === 'running'" :aria-label="t.search">
      {{ coverage }}
      <template v-if="search.deletedOffsets > 0">{{ t.deleted(search.deletedOffsets) }}</template>
    </p>
    <UiPager v-model="page.start" class="fixed" :total="page.total" />
    <UiButton v-if="search.state === 'running'" :icon="Square" @click="search.pause">{{ t.stop }}</UiButton>
    <UiButton v-else-if="search.state === 'paused'" :icon="Play" @click="search.resume">{{
      t.goOn
    }}</UiButton>
    <UiButton :icon="X" :label="t.closeSearch" @click="emit('close')" />
  </div>
  <FailureNotice v-if="search.failure" :failure="search.failure" />
  <div v-if="page.total > 0" class="card records">
    <RecordTable
      :label="t.matchesIn(name)"
      :topic="request.topic"
      :broker-id="request.brokerId"
      :records="page.items"
      :with-partition="!request.ranges"
    />
  </div>
</template>

<style scoped>
.row > .progress {
  flex: none;
  width: 96px;
}
.fixed {
  flex: none;
}
.card.records {
  flex-shrink: 1;
  min-height: 60px;
  overflow: auto;
}
</style>
