<script setup lang="ts">
import { ChevronRight } from '@lucide/vue';

defineProps<{ title: string; parent?: { title: string; href: string } }>();
</script>

<template>
  <div class="page">
    <header class="row">
      <template v-if="parent">
        <a :href="parent.href" class="parent soft">{{ parent.title }}</a>
        <ChevronRight class="faint" />
      </template>
      <h1 class="truncate">{{ title }}</h1>
      <div class="row grow summary"><slot name="summary" /></div>
      <slot name="actions" />
    </header>
    <slot name="bar" />
    <div class="body stack"><slot /></div>
  </div>
</template>

<style scoped>
.page {
  display: flex;
  flex-direction: column;
  height: 100%;
}
header {
  flex: none;
  height: 52px;
  padding: 0 var(--gutter);
  border-bottom: 1px solid var(--line);
}
h1,
.parent {
  font-size: var(--size-large);
  letter-spacing: -0.01em;
}
h1 {
  flex: none;
  max-width: 40%;
}
.parent:hover {
  color: var(--text);
}
.summary {
  margin-left: 4px;
  overflow: hidden;
  color: var(--text-faint);
  white-space: nowrap;
}
.body {
  position: relative;
  flex: 1;
  padding: 16px var(--gutter);
  overflow: auto;
  container-type: size;
}
:where(.body) > :deep(*) {
  flex-shrink: 0;
}
</style>
