<script setup lang="ts">
import { ChevronLeft, ChevronRight } from '@lucide/vue';
import { formatCount } from './format.ts';
import UiButton from './UiButton.vue';
import { PAGE_SIZE } from './use-page.ts';
import { t } from './words.ts';

defineProps<{ total: number }>();
/** The index of the first item shown. */
const start = defineModel<number>({ required: true });
</script>

<template>
  <div v-if="total > PAGE_SIZE" class="row">
    <span class="hint number">
      {{
        t.pageRange(
          formatCount(start + 1),
          formatCount(Math.min(start + PAGE_SIZE, total)),
          formatCount(total),
        )
      }}
    </span>
    <UiButton
      small
      :icon="ChevronLeft"
      :label="t.previousPage"
      :disabled="start === 0"
      @click="start -= PAGE_SIZE"
    />
    <UiButton
      small
      :icon="ChevronRight"
      :label="t.nextPage"
      :disabled="start + PAGE_SIZE >= total"
      @click="start += PAGE_SIZE"
    />
  </div>
</template>

<style scoped>
/* At the foot of a list that scrolls. */
.pinned {
  position: sticky;
  bottom: 0;
  justify-content: flex-end;
  padding: 6px 12px;
  border-top: 1px solid var(--line);
  background: var(--surface);
}
</style>
