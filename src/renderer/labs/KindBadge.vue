<script setup lang="ts">
import { Compass, Siren, Trophy } from '@lucide/vue';
import type { LabKind } from '../../shared/labs/lab.ts';
import UiBadge from '../ui/UiBadge.vue';
import { t } from './words.ts';

defineProps<{ kind: LabKind }>();

const LOOKS = {
  tour: { icon: Compass, tone: 'cold' },
  incident: { icon: Siren, tone: 'warn' },
  challenge: { icon: Trophy, tone: 'accent' },
} as const;
</script>

<template>
  <UiBadge v-bind="LOOKS[kind]">{{ t.kinds[kind] }}</UiBadge>
</template>
