<script setup lang="ts">
import { FlaskConical } from '@lucide/vue';
import { computed } from 'vue';
import type { Track } from '../../shared/labs/lab.ts';
import { language } from '../language.ts';
import { strayAction } from '../ui/stray-action.ts';
import { useLabs } from './store.ts';

/** The first incidents of a track, for a screen that has nothing of its own to show yet. */
const { track } = defineProps<{ track: Track }>();

const SHOWN = 3;

const labs = useLabs();
const incidents = computed(() =>
  labs.course?.filter((lab) => lab.track === track && lab.kind === 'incident').slice(0, SHOWN),
);

// A failure leaves the links out, and the Labs screen says why.
if (!labs.course) labs.load().catch(() => {});
</script>

<template>
  <button
    v-for="{ name, title, summary } in incidents"
    :key="name"
    class="card"
    @click="strayAction.run(() => labs.open(name))"
  >
    <strong><FlaskConical class="toned" data-tone="accent" /> {{ title[language] }}</strong>
    <span class="hint">{{ summary?.[language] }}</span>
  </button>
</template>

<style scoped>
button {
  display: grid;
  align-content: start;
  align-self: stretch;
  gap: 4px;
  width: 220px;
  padding: 12px 14px;
  text-align: left;
}
button:hover {
  border-color: var(--accent);
}
.lucide {
  vertical-align: -2px;
}
</style>
