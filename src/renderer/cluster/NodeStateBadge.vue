<script setup lang="ts">
import { Activity, Ellipsis, PlugZap, Skull, Snowflake, Square } from '@lucide/vue';
import type { Component } from 'vue';
import type { NodeState } from '../../shared/cluster/status.ts';
import type { Tone } from '../ui/tone.ts';
import UiBadge from '../ui/UiBadge.vue';
import { t } from './words.ts';

defineProps<{ state: NodeState; bare?: boolean }>();

const STATES: Record<NodeState, { tone: Tone; icon: Component }> = {
  starting: { tone: 'warn', icon: Ellipsis },
  running: { tone: 'good', icon: Activity },
  frozen: { tone: 'cold', icon: Snowflake },
  stopping: { tone: 'warn', icon: Ellipsis },
  stopped: { tone: 'neutral', icon: Square },
  killed: { tone: 'bad', icon: Skull },
  'powered-off': { tone: 'bad', icon: PlugZap },
};
</script>

<template>
  <UiBadge :tone="STATES[state].tone" :icon="bare ? undefined : STATES[state].icon">{{
    t.states[state]
  }}</UiBadge>
</template>
