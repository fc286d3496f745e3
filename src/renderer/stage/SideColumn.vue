<script setup lang="ts">
import { Plus } from '@lucide/vue';
import { t } from './client-words.ts';

defineProps<{ title: string; addLabel: string; href: string; hiddenCount: number }>();
defineEmits<{ add: [] }>();
</script>

<template>
  <section class="column" :aria-label="title">
    <h2 class="caption">{{ title }}</h2>
    <slot />
    <a v-if="hiddenCount > 0" class="link more" :href>{{ t.more(hiddenCount) }}</a>
    <button class="row hint add" @click="$emit('add')"><Plus />{{ addLabel }}</button>
  </section>
</template>

<style scoped>
.column {
  display: flex;
  flex-direction: column;
  gap: 6px;
  align-self: center;
  min-width: 0;
}
h2 {
  padding-left: 9px;
  font-weight: 600;
}
.more {
  font-size: var(--size-small);
  text-align: center;
}
.add {
  justify-content: center;
  gap: 4px;
  height: 26px;
  border: 1px dashed var(--line-strong);
  border-radius: 8px;
}
.add:hover {
  background: var(--hover);
  color: var(--text);
}
</style>
