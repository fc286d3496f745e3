<script setup lang="ts">
import { Check, Ellipsis } from '@lucide/vue';
import {
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuPortal,
  DropdownMenuRoot,
  DropdownMenuSeparator,
  DropdownMenuTrigger,
} from 'reka-ui';
import { useTemplateRef } from 'vue';
import type { MenuItem } from './menu.ts';
import UiButton from './UiButton.vue';

const { align = 'end' } = defineProps<{
  label: string;
  align?: 'start' | 'end';
  /** Groups of items. It is called only while the menu is open. */
  items: () => readonly (readonly MenuItem[])[];
}>();

const trigger = useTemplateRef('trigger');
let chosen: MenuItem | undefined;

/** The focus goes back to the trigger first, so that a dialog knows where to return it. */
function runChosen(event: Event): void {
  if (!chosen) return;
  event.preventDefault();
  trigger.value?.$el.focus();
  chosen.select();
  chosen = undefined;
}
</script>

<template>
  <DropdownMenuRoot :modal="false">
    <DropdownMenuTrigger ref="trigger" as-child>
      <slot><UiButton variant="quiet" small :icon="Ellipsis" :label /></slot>
    </DropdownMenuTrigger>
    <DropdownMenuPortal>
      <DropdownMenuContent
        class="menu"
        :align
        :side-offset="4"
        :collision-padding="8"
        loop
        @close-auto-focus="runChosen"
      >
        <template v-for="(group, index) in items().filter(({ length }) => length > 0)" :key="index">
          <DropdownMenuSeparator v-if="index > 0" />
          <DropdownMenuItem
            v-for="item in group"
            :key="item.label"
            class="item"
            :class="{ danger: item.danger }"
            :disabled="item.disabled"
            :aria-description="item.hint"
            v-bind="item.checked === undefined ? {} : { role: 'menuitemradio', 'aria-checked': item.checked }"
            @select="chosen = item"
          >
            <component :is="item.icon" v-if="item.icon" />
            <span>
              {{ item.label }}
              <span v-if="item.hint" class="hint" aria-hidden="true">{{ item.hint }}</span>
            </span>
            <Check v-if="item.checked" class="push" />
          </DropdownMenuItem>
        </template>
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>

<style scoped>
.item {
  display: flex;
  gap: 8px;
  padding: 5px 8px;
  border-radius: var(--radius);
  outline: 0;
  line-height: 18px;
  overflow-wrap: anywhere;
  cursor: pointer;
}
.item[data-highlighted] {
  background: var(--pressed);
}
.item[data-disabled] {
  opacity: 0.45;
  cursor: default;
}
.lucide {
  margin-top: 2px;
  color: var(--text-soft);
}
.danger,
.danger .lucide {
  color: var(--bad);
}
.hint {
  display: block;
  font-size: var(--size-tiny);
  line-height: 15px;
}
</style>
