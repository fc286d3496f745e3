<script setup lang="ts">
import { Activity, Ellipsis, PlugZap, Skull, Snowflake, Square } from '@lucide/vue';
import type { Component } from 'vue';
import type { NodeState } from '../../shared/cluster/status.ts';
import type { Tone } from '../ui/tone.ts';
import UiBadge from '../ui/UiBadge.vue';

defineProps<{ state: NodeState; bare?: boolean }>();

const STATES: Record<NodeState, { text: string; tone: Tone; icon: Component }> = {
  starting: { text: 'Starting', tone: 'warn', icon: Ellipsis },
  running: { text: 'Running', tone: 'good', icon: Activity },
  frozen: { text: 'Frozen', tone: 'cold', icon: Snowflake },
  stopping: { text: 'Stopping', tone: 'warn', icon: Ellipsis },
  stopped: { text: 'Stopped', tone: 'neutral', icon: Square },
  killed: { text: 'Killed', tone: 'bad', icon: Skull },
  'powered-off': { text: 'No power', tone: 'bad', icon: PlugZap },
};
</script>

<template>
  <UiBadge :tone="STATES[state].tone" :icon="bare ? undefined : STATES[state].icon">{{
    STATES[state].text
  }}</UiBadge>
</template>
