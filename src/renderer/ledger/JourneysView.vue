<script setup lang="ts">
import { Route } from '@lucide/vue';
import { computed } from 'vue';
import { useRoute } from '../shell/route.ts';
import EmptyState from '../ui/EmptyState.vue';
import UiButton from '../ui/UiButton.vue';
import { addressIn, journeyHref } from './journey-link.ts';
import JourneyDetail from './JourneyDetail.vue';
import RecentRecords from './RecentRecords.vue';
import RecordFinder from './RecordFinder.vue';
import SplitView from './SplitView.vue';
import { t } from './words.ts';

const route = useRoute();
const address = computed(() => addressIn(route.path));
</script>

<template>
  <SplitView>
    <template #list>
      <RecordFinder :address />
      <RecentRecords :address />
    </template>
    <JourneyDetail v-if="address" :key="journeyHref(address)" :address />
    <EmptyState v-else class="card" :icon="Route" :title="t.chooseRecord">
      {{ t.chooseRecordHint }}
      <template #actions
        ><UiButton @click="route.go('producers')">{{ t.sendRecord }}</UiButton></template
      >
    </EmptyState>
  </SplitView>
</template>
