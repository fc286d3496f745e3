<script setup lang="ts">
import { FlaskConical } from '@lucide/vue';
import { computed, defineAsyncComponent as lazy, useTemplateRef } from 'vue';
import ClosedCluster from '../clusters/ClosedCluster.vue';
import WelcomeScreen from '../clusters/WelcomeScreen.vue';
import ClosedConnection from '../connections/ClosedConnection.vue';
import RemoteRibbon from '../connections/RemoteRibbon.vue';
import RemoteStanding from '../connections/RemoteStanding.vue';
import { language } from '../language.ts';
import ActionError from '../ui/ActionError.vue';
import { strayAction } from '../ui/stray-action.ts';
import { useWorkbench } from '../workbench/store.ts';
import AppDock from './AppDock.vue';
import AppSidebar from './AppSidebar.vue';
import { useRoute } from './route.ts';
import { screenNamed } from './screens.ts';
import { t } from './words.ts';
import { worldKeyOf } from './world-stores.ts';

const LabsScreen = lazy(() => import('../labs/course/LabsScreen.vue'));
const LabGuide = lazy(() => import('../labs/guide/LabGuide.vue'));
const LabTime = lazy(() => import('../labs/time/LabTime.vue'));

const workbench = useWorkbench();
const route = useRoute();
const main = useTemplateRef('main');

const scope = computed(() => workbench.scope);
const worldKey = computed(() => worldKeyOf(workbench.state));
const lab = computed(() => (workbench.state.phase === 'open' ? workbench.state.lab : undefined));
/** The course needs no world, and takes the room of the one in view. */
const showsCourse = computed(() => route.screen === 'labs');
const failure = computed(() => (workbench.state.phase === 'failed' ? workbench.state.failure : undefined));
</script>

<template>
  <div class="frame" :data-world="scope?.kind">
    <!-- A button, since the address's hash holds the screen. -->
    <button class="card skip" @click="main?.focus()">{{ t.skip }}</button>
    <p v-if="lab" class="row ribbon" role="status">
      <FlaskConical />
      <strong class="truncate">{{ lab.listing ? t.lab(lab.listing.title[language]) : t.freePlay }}</strong>
      <span class="truncate">{{ lab.challenge ? t.challengeMeaning : t.labMeaning }}</span>
    </p>
    <RemoteRibbon v-else-if="scope?.kind === 'remote'" :scope class="ribbon" />
    <AppSidebar :world-key class="sidebar" />
    <main ref="main" tabindex="-1">
      <LabsScreen v-if="showsCourse" />
      <WelcomeScreen v-else-if="!scope" />
      <component :is="screenNamed(route.screen).view" v-else-if="scope.phase === 'open'" :key="worldKey" />
      <ClosedConnection v-else-if="scope.kind === 'remote'" :scope :failure />
      <ClosedCluster v-else :cluster="scope" :failure />
      <div v-if="strayAction.error" class="refusal"><ActionError :action="strayAction" /></div>
    </main>
    <div v-if="scope?.phase === 'open'" v-show="!showsCourse" class="dock">
      <LabTime v-if="lab && !lab.challenge" :key="scope.name" />
      <RemoteStanding v-if="scope.kind === 'remote'" />
      <AppDock v-else :world-key />
    </div>
    <aside v-if="lab" v-show="!showsCourse" class="guide" :aria-label="t.guide">
      <LabGuide :key="scope?.name" />
    </aside>
  </div>
</template>

<style scoped>
.frame {
  display: grid;
  grid-template:
    'ribbon ribbon ribbon' auto
    'sidebar main guide' minmax(0, 1fr)
    'sidebar dock guide' auto / auto minmax(0, 1fr) auto;
  min-width: 900px;
  height: 100%;
}
.ribbon {
  grid-area: ribbon;
  justify-content: center;
  height: 26px;
  padding: 0 var(--gutter);
  background: var(--world);
  color: var(--on-fill);
  font-size: var(--size-small);
}
.sidebar {
  grid-area: sidebar;
}
main {
  position: relative;
  display: grid;
  grid-area: main;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  outline: 0;
}
.dock {
  grid-area: dock;
}
/* At 1280 px, this and the rail leave a screen the 860 px that it needs. */
.guide {
  grid-area: guide;
  width: clamp(360px, 24vw, 460px);
  min-height: 0;
  border-left: 1px solid var(--line);
  background: var(--surface);
}
.skip {
  position: fixed;
  top: 8px;
  left: 8px;
  z-index: 40;
  padding: 8px 12px;
  font-weight: 500;
}
.skip:not(:focus) {
  translate: 0 -200%;
}
.refusal {
  position: absolute;
  right: var(--gutter);
  bottom: 12px;
  z-index: 20;
  max-width: 480px;
  border-radius: var(--radius);
  background: var(--raised);
  box-shadow: var(--shadow-high);
  animation: appear 100ms;
}
</style>
