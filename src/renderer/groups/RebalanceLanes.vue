<script setup lang="ts">
import { computed } from 'vue';
import type { Rebalance } from '../../shared/groups/rebalances.ts';
import { wordTrigger } from '../../shared/groups/trigger-words.ts';
import { language } from '../language.ts';
import { lanesOf } from './lanes.ts';
import { t } from './words.ts';

const { rebalance, nowMs } = defineProps<{ rebalance: Rebalance; nowMs: number }>();

const lanes = computed(() => lanesOf(rebalance, nowMs));
const first = computed(() => rebalance.triggers[0]);
</script>

<template>
  <div class="detail">
    <p v-if="rebalance.triggers.length > 1" class="hint">
      {{ rebalance.triggers.map((trigger) => wordTrigger(language, trigger)).join(' · ') }}
    </p>
    <p v-if="first?.kind === 'rejoined' && first.detail" class="hint">{{ t.clientSaid(first.detail) }}</p>
    <table :aria-label="t.pauses">
      <tbody>
        <tr v-for="lane in lanes" :key="lane.memberId">
          <th scope="row" class="truncate" :title="lane.memberId">{{ lane.name }}</th>
          <td class="track">
            <span
              v-for="({ from, to, activity }, index) in lane.stretches"
              :key="index"
              class="stretch"
              :class="activity"
              :title="t.activities[activity]"
              :style="{ left: `${from * 100}%`, width: `${(to - from) * 100}%` }"
            />
          </td>
          <td class="number faint change">{{ lane.change }}</td>
          <td class="number truncate outcome" :class="lane.isPaused ? 'paused' : 'soft'">
            {{ lane.outcome }}
          </td>
        </tr>
      </tbody>
    </table>
    <p class="row wrap hint legend">
      <span v-for="(label, activity) in t.activities" :key="activity" class="row key">
        <span class="stretch" :class="activity" />{{ label }}
      </span>
      <span class="push">{{
        t.outcome(rebalance.rounds, rebalance.stoppedPartitions, rebalance.movedPartitions)
      }}</span>
    </p>
  </div>
</template>

<style scoped>
.detail {
  display: grid;
  gap: 6px;
  padding: 2px 12px 10px 34px;
}
table {
  width: 100%;
  table-layout: fixed;
  border-collapse: collapse;
  font-size: var(--size-small);
}
th {
  width: 24%;
  height: 22px;
  padding-right: 8px;
  font-weight: 500;
  text-align: left;
}
.change {
  width: 64px;
  text-align: right;
  white-space: nowrap;
}
.outcome {
  width: 104px;
  text-align: right;
}
.paused {
  color: var(--warn);
  font-weight: 500;
}
.track {
  position: relative;
}
.track .stretch {
  position: absolute;
  top: 50%;
  min-width: 2px;
  translate: 0 -50%;
}
.stretch {
  height: 10px;
  background: var(--accent-fill);
}
.fewer {
  height: 4px;
}
.stopped {
  z-index: 1;
  background: repeating-linear-gradient(135deg, var(--warn) 0 1px, transparent 1px 4px);
  box-shadow: inset 0 0 0 1px var(--warn);
}
.legend {
  gap: 2px 12px;
}
.key {
  gap: 5px;
}
.key .stretch {
  width: 14px;
}
</style>
