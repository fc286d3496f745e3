<script setup lang="ts">
import { computed } from 'vue';
import ClusterScreen from '../cluster/ClusterScreen.vue';
import TimelineDock from '../timeline/TimelineDock.vue';
import AppSidebar from './AppSidebar.vue';
import { useRoute } from './route.ts';
import { SCREENS } from './screens.ts';

const route = useRoute();
const view = computed(() => SCREENS.find(({ name }) => name === route.screen)?.view ?? ClusterScreen);
</script>

<template>
  <div class="frame">
    <AppSidebar class="sidebar" />
    <main><component :is="view" /></main>
    <TimelineDock />
  </div>
</template>

<style scoped>
.frame {
  display: grid;
  grid-template: minmax(0, 1fr) auto / 216px minmax(0, 1fr);
  min-width: 900px;
  height: 100%;
}
.sidebar {
  grid-row: 1 / -1;
}
@media (width >= 1600px) {
  .frame {
    grid-template: minmax(0, 1fr) / 232px minmax(0, 1fr) auto;
  }
}
</style>
