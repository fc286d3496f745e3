<script setup lang="ts">
import { Check, Dot, TriangleAlert } from '@lucide/vue';
import { computed, ref } from 'vue';
import { language } from '../language.ts';
import { formatWorldTime, virtualStartMs } from '../stage/world-time.ts';
import { useWorld, wordFailure } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import { t } from './words.ts';

const ICONS = { normal: Dot, good: Check, bad: TriangleAlert };
const PAGE = 100;
const MOST = 1000;

const world = useWorld();
const limit = ref(PAGE);
const events = useQuery(
  'listEvents',
  () => ({ limit: limit.value }),
  () => world.value.timelineRevision,
);
const startMs = computed(() => virtualStartMs(world.value.clock));
const entries = computed(() => events.value?.toReversed() ?? []);
</script>

<template>
  <ol tabindex="0" :aria-label="t.events">
    <li v-for="entry in entries" :key="entry.id" :data-tone="entry.tone">
      <time class="faint number">{{ formatWorldTime(entry.atMs, startMs, true) }}</time>
      <component :is="ICONS[entry.tone]" class="toned" />
      <span>{{ entry.text[language] }}</span>
    </li>
    <li v-if="entries.length === 0" class="faint">
      {{ events.failure ? wordFailure(events.failure) : t.empty }}
    </li>
    <li v-else-if="entries.length === limit && limit < MOST">
      <button class="link" @click="limit = MOST">{{ t.older }}</button>
    </li>
  </ol>
</template>

<style scoped>
ol {
  height: 100%;
  padding: 6px var(--gutter);
  overflow-y: auto;
  outline-offset: -2px;
  font-size: var(--size-small);
}
li {
  display: flex;
  gap: 8px;
  padding: 2px 0;
  line-height: 18px;
  overflow-wrap: anywhere;
}
time {
  flex: none;
}
li .lucide {
  margin-top: 2px;
}
</style>
