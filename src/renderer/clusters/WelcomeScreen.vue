<script setup lang="ts">
import { ArrowRight, CirclePlay, FlaskConical, Server, Upload } from '@lucide/vue';
import { computed } from 'vue';
import { watchFirstLoss } from '../labs/first-loss.ts';
import { t as labWords } from '../labs/words.ts';
import { useAppActions } from '../shell/app-actions.ts';
import logo from '../shell/logo.svg';
import { t as snapshotWords } from '../snapshots/words.ts';
import UiEmblem from '../ui/UiEmblem.vue';
import { t } from './words.ts';

const actions = useAppActions();
const entrances = computed(() => [
  { title: labWords.firstLoss, pitch: labWords.firstLossPitch, icon: CirclePlay, enter: watchFirstLoss },
  {
    title: labWords.course,
    pitch: labWords.coursePitch,
    icon: FlaskConical,
    enter: () => actions.perform('go.labs'),
  },
  { title: t.createTitle, pitch: t.createPitch, icon: Server, enter: () => actions.perform('cluster.new') },
  {
    title: snapshotWords.importTitle,
    pitch: snapshotWords.importPitch,
    icon: Upload,
    enter: () => actions.perform('file.import'),
  },
]);
</script>

<template>
  <div class="welcome">
    <img :src="logo" alt="" width="48" height="48" />
    <h1>{{ t.welcome }}</h1>
    <p class="soft pitch">{{ t.pitch }}</p>
    <button v-for="{ title, pitch, icon, enter } in entrances" :key="title" class="card row" @click="enter">
      <UiEmblem :icon tone="accent" />
      <span class="grow">
        <strong>{{ title }}</strong>
        <span class="hint">{{ pitch }}</span>
      </span>
      <ArrowRight class="faint" />
    </button>
    <p class="hint offline">{{ t.offline }}</p>
  </div>
</template>

<style scoped>
.welcome {
  display: grid;
  gap: 10px;
  width: 580px;
  margin: auto;
  padding: var(--gutter) var(--gutter) 10vh;
}
h1 {
  margin-top: 10px;
  font-size: 24px;
  line-height: 30px;
  letter-spacing: -0.02em;
}
.pitch {
  margin-bottom: 14px;
  font-size: var(--size-large);
  line-height: 22px;
}
button {
  gap: 12px;
  padding: 14px;
}
button:hover {
  border-color: var(--accent);
}
strong {
  display: block;
}
.offline {
  margin-top: 10px;
}
</style>
