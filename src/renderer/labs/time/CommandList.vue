<script setup lang="ts">
import type { Command } from '../../../shared/commands.ts';
import type { RunEntry } from '../../../shared/labs/view.ts';
import { formatMoment } from './runs.ts';

defineProps<{ commands: RunEntry['commands'] }>();

/** Enough of its fields to tell it from the others. A lab file spells commands the same way. */
function subjectOf({ type: _, ...fields }: Command): string {
  return Object.values<unknown>(fields)
    .map((value) => (value instanceof Object && 'name' in value ? value.name : value))
    .filter((value) => typeof value === 'string' || typeof value === 'number')
    .join(' ');
}
</script>

<template>
  <ol>
    <li v-for="({ atMs, command }, index) in commands" :key="index" class="row">
      <time class="hint number">{{ formatMoment(atMs) }}</time>
      <code class="truncate"
        >{{ command.type }} <span class="soft">{{ subjectOf(command) }}</span></code
      >
    </li>
  </ol>
</template>
