<script setup lang="ts">
import { ChevronDown, ChevronRight, Minus, Pencil, Plus } from '@lucide/vue';
import UiBadge from '../ui/UiBadge.vue';
import NodeValue from './NodeValue.vue';
import type { Row } from './rows.ts';
import { t } from './words.ts';

defineProps<{ row: Row }>();

const MARKS = {
  added: { tone: 'good', icon: Plus },
  removed: { tone: 'bad', icon: Minus },
  changed: { tone: 'warn', icon: Pencil },
} as const;
</script>

<template>
  <div
    class="row node"
    role="treeitem"
    :aria-level="row.level"
    :aria-posinset="row.position"
    :aria-setsize="row.siblings"
    :aria-expanded="row.isOpen"
    :data-tone="row.change && MARKS[row.change].tone"
    :style="{ paddingLeft: `${row.level * 16 - 8}px` }"
  >
    <component
      :is="row.isOpen ? ChevronDown : ChevronRight"
      class="faint"
      :class="{ leaf: row.isOpen === undefined }"
    />
    <span class="mono truncate name" :class="{ removed: row.change === 'removed' }">{{ row.node.name }}</span>
    <NodeValue v-if="row.node.value" class="soft truncate grow" :row />
    <span v-else class="hint grow">{{ row.isOpen === undefined ? t.empty : '' }}</span>
    <span v-if="row.node.sessionLeftMs !== undefined" class="hint number session">
      {{
        row.node.sessionLeftMs === null ? t.noSession : t.session(Math.ceil(row.node.sessionLeftMs / 1000))
      }}
    </span>
    <UiBadge v-if="row.changesBelow > 0 && !row.isOpen" tone="warn">{{ t.below(row.changesBelow) }}</UiBadge>
    <UiBadge v-if="row.change" v-bind="MARKS[row.change]">{{ t.change[row.change] }}</UiBadge>
  </div>
</template>

<style scoped>
.node {
  gap: 6px;
  padding-right: 8px;
  cursor: default;
}
.node[data-tone] {
  box-shadow: inset 2px 0 var(--tone);
}
.node:hover {
  background: var(--hover);
}
.node[aria-selected='true'] {
  background: var(--pressed);
}
.leaf {
  visibility: hidden;
}
.name {
  flex: none;
  max-width: 50%;
  margin-right: 6px;
  font-weight: 600;
}
.removed {
  text-decoration: line-through;
}
.session {
  color: var(--text-soft);
  white-space: nowrap;
}
</style>
