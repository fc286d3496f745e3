<script setup lang="ts">
import { formatTimestampToSecond } from '../ui/format.ts';
import { wordRefusal } from '../refusals/translate.ts';
import UiNotice from '../ui/UiNotice.vue';
import { useWorld } from '../workbench/store.ts';
import { t } from './words.ts';

const world = useWorld();
</script>

<template>
  <footer v-if="world.remote" class="stack">
    <UiNotice v-if="world.remote.failure" tone="bad" role="alert">
      {{ t.staleSince(formatTimestampToSecond(world.remote.seenAtMs)) }}
      {{ wordRefusal(world.remote.failure) }}
    </UiNotice>
    <UiNotice v-else-if="world.remote.gaps.length > 0" tone="warn" role="status">
      {{ t.gaps }} {{ world.remote.gaps.map((gap) => wordRefusal(gap)).join(' ') }}
    </UiNotice>
    <p class="row hint">
      <code class="truncate">{{ world.cluster.bootstrapServers }}</code>
      <span>{{ t.brokers(world.cluster.brokers.length) }}</span>
      <span v-if="world.remote.unreadGroups > 0" class="push">{{
        t.unreadGroups(world.remote.unreadGroups)
      }}</span>
    </p>
  </footer>
</template>

<style scoped>
footer {
  gap: 6px;
  padding: 9px var(--gutter);
  border-top: 1px solid var(--line);
  background: var(--surface);
}
span {
  flex: none;
}
</style>
