<script setup lang="ts">
import { ChevronDown, ChevronRight } from '@lucide/vue';
import { computed, reactive } from 'vue';
import { wordTrigger } from '../../shared/groups/trigger-words.ts';
import type { GroupView } from '../consumers/store.ts';
import { language } from '../language.ts';
import { formatDuration } from '../ui/format.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiPanel from '../ui/UiPanel.vue';
import { useQuery } from '../workbench/use-query.ts';
import RebalanceLanes from './RebalanceLanes.vue';
import { useClock } from './use-clock.ts';
import { t } from './words.ts';

const { group } = defineProps<{ group: GroupView }>();

const totals = computed(() => group.status?.rebalances);
const { nowMs, format } = useClock();
const past = useQuery(
  'listRebalances',
  () => ({ group: group.name }),
  () => (totals.value?.isRunning ? nowMs.value : totals.value?.count),
);
const newestFirst = computed(() => past.value?.toReversed() ?? []);

/** The newest is open and the others are closed, unless the user has said otherwise. */
const chosen = reactive(new Map<number, boolean>());
const isOpen = (id: number): boolean => chosen.get(id) ?? id === newestFirst.value[0]?.id;
</script>

<template>
  <UiPanel
    v-if="totals"
    :title="t.rebalances"
    :note="totals.count > 0 ? t.totals(totals.count, formatDuration(totals.pauseMs)) : undefined"
    flush
  >
    <p v-if="totals.count === 0" class="hint nothing">{{ t.noRebalances }}</p>
    <ol v-else>
      <li v-for="rebalance in newestFirst" :key="rebalance.id">
        <button
          class="row"
          :aria-expanded="isOpen(rebalance.id)"
          @click="chosen.set(rebalance.id, !isOpen(rebalance.id))"
        >
          <component :is="isOpen(rebalance.id) ? ChevronDown : ChevronRight" class="faint" />
          <time class="hint number">{{ format(rebalance.startedAtMs) }}</time>
          <span v-if="rebalance.triggers[0]" class="truncate">{{
            wordTrigger(language, rebalance.triggers[0])
          }}</span>
          <span v-if="rebalance.triggers.length > 1" class="hint">{{
            t.andMore(rebalance.triggers.length - 1)
          }}</span>
          <span class="row push">
            <UiBadge v-if="rebalance.endedAtMs === null" tone="warn">{{ t.running }}</UiBadge>
            <UiBadge>{{ t.protocols[rebalance.protocol] }}</UiBadge>
            <span class="number soft length" :title="t.seenBy">{{
              formatDuration((rebalance.endedAtMs ?? nowMs) - rebalance.startedAtMs)
            }}</span>
          </span>
        </button>
        <RebalanceLanes v-if="isOpen(rebalance.id)" :rebalance :now-ms />
      </li>
    </ol>
  </UiPanel>
</template>

<style scoped>
.nothing {
  padding: 12px;
}
ol {
  max-height: 340px;
  overflow: auto;
}
li + li {
  border-top: 1px solid var(--line);
}
button {
  width: 100%;
  height: 32px;
  padding: 0 12px;
  outline-offset: -2px;
  white-space: nowrap;
}
button:hover {
  background: var(--hover);
}
.push {
  flex: none;
}
.length {
  min-width: 52px;
  text-align: right;
}
</style>
