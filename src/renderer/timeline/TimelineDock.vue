<script setup lang="ts">
import { Check, ChevronDown, Dot, TriangleAlert } from '@lucide/vue';
import { computed, ref } from 'vue';
import { formatTime } from '../ui/format.ts';
import { useWorld } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';

const ICONS = { normal: Dot, good: Check, bad: TriangleAlert };

const world = useWorld();
const expanded = ref(true);
const events = useQuery(
  'listEvents',
  () => ({ limit: 200 }),
  () => world.value.lastEventId,
);
const entries = computed(() => events.value?.toReversed() ?? []);
</script>

<template>
  <aside class="dock" :class="{ expanded }" aria-label="Timeline">
    <h2>
      <button class="row toggle" :aria-expanded="expanded" @click="expanded = !expanded">
        <ChevronDown class="faint" />Timeline
        <span class="hint truncate">{{ expanded ? 'Newest first' : entries[0]?.text.en }}</span>
      </button>
    </h2>
    <ol v-if="expanded" tabindex="0" aria-label="Events">
      <li v-for="entry in entries" :key="entry.id" :data-tone="entry.tone">
        <time class="faint number">{{ formatTime(entry.atMs) }}</time>
        <component :is="ICONS[entry.tone]" class="toned" />
        <span>{{ entry.text.en }}</span>
      </li>
      <li v-if="entries.length === 0" class="faint">
        {{ events.failure?.message ?? 'Elections, faults and rebalances are told here as they happen.' }}
      </li>
    </ol>
  </aside>
</template>

<style scoped>
.dock {
  display: flex;
  flex-direction: column;
  border-top: 1px solid var(--line);
  background: var(--surface);
  font-size: var(--size-small);
}
.toggle {
  width: 100%;
  height: 30px;
  padding: 0 var(--gutter);
  outline-offset: -2px;
}
.toggle .hint {
  font-weight: 400;
}
.toggle[aria-expanded='false'] .lucide {
  rotate: -90deg;
}
ol {
  height: 92px;
  padding: 0 var(--gutter) 4px;
  overflow-y: auto;
  outline-offset: -2px;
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

@media (width >= 1600px) {
  .dock {
    border-top: 0;
    border-left: 1px solid var(--line);
  }
  .expanded {
    width: 360px;
  }
  .toggle {
    height: 52px;
    border-bottom: 1px solid var(--line);
    font-size: var(--size);
  }
  .toggle[aria-expanded='false'] .hint {
    display: none;
  }
  ol {
    flex: 1 1 0;
    padding-block: 10px;
  }
  li {
    padding: 4px 0;
  }
}
</style>
