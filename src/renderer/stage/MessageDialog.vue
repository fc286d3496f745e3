<script setup lang="ts">
import { nameOfEnd } from '../../shared/faults/wording.ts';
import type { MessageStatus } from '../../shared/traffic.ts';
import { language } from '../language.ts';
import { formatDuration } from '../ui/format.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiDialog from '../ui/UiDialog.vue';
import { useWorkbench, useWorld } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import { t } from './client-words.ts';

const { message } = defineProps<{ message: MessageStatus }>();

const workbench = useWorkbench();
const world = useWorld();
const described = useQuery(
  'describeMessage',
  () => ({ messageId: message.id }),
  () => world.value.clock.nowMs,
);
const drop = () => workbench.run({ type: 'message.drop', messageId: message.id });
</script>

<template>
  <UiDialog
    :title="t.message(message.api, message.kind)"
    :description="t.route(nameOfEnd(message.from, language), nameOfEnd(message.to, language))"
    :submit="described.value === null ? undefined : drop"
    :submit-label="t.drop"
    danger
  >
    <template v-if="described.value">
      <div class="row">
        <UiBadge>v{{ described.value.version }}</UiBadge>
        <UiBadge v-if="message.recordCount > 0" tone="accent">{{ t.records(message.recordCount) }}</UiBadge>
        <UiBadge v-if="message.dueMs === null" tone="warn">{{ t.blocked }}</UiBadge>
        <UiBadge v-else>{{
          t.dueIn(formatDuration(Math.max(0, message.dueMs - world.clock.nowMs)))
        }}</UiBadge>
      </div>
      <ul class="mono fields" tabindex="0" :aria-label="t.fields">
        <li
          v-for="({ depth, name, value }, index) in described.value.fields"
          :key="index"
          :style="{ '--depth': depth }"
        >
          <span :class="value === undefined ? 'heading' : 'soft'">{{ name }}</span>
          <span class="value">{{ value }}</span>
        </li>
        <li v-if="described.value.fields.length === 0" class="faint">{{ t.noFields }}</li>
        <li v-if="described.value.truncated" class="faint">{{ t.truncated }}</li>
      </ul>
      <p class="hint">{{ t.dropEffect }}</p>
    </template>
    <p v-else-if="described.value === null" class="soft">{{ t.arrived }}</p>
  </UiDialog>
</template>

<style scoped>
.fields {
  max-height: 46vh;
  padding: 8px 10px;
  overflow-y: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--sunken);
}
li {
  display: flex;
  gap: 1ch;
  padding-left: calc(var(--depth, 0) * 2ch);
}
.heading {
  font-weight: 600;
}
.value {
  min-width: 0;
  color: var(--accent);
  overflow-wrap: anywhere;
}
</style>
