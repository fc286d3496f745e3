<script setup lang="ts">
interface Tab {
  title: string;
  href: string;
  current: boolean;
  /** A count or a state, after the title. */
  note?: string;
}

defineProps<{ label: string; tabs: readonly Tab[] }>();
</script>

<template>
  <nav :aria-label="label">
    <a v-for="tab in tabs" :key="tab.href" :href="tab.href" :aria-current="tab.current || undefined">
      <span class="truncate">{{ tab.title }}</span>
      <span v-if="tab.note" class="hint number">{{ tab.note }}</span>
    </a>
  </nav>
</template>

<style scoped>
nav {
  display: flex;
  flex: none;
  gap: 20px;
  padding: 0 var(--gutter);
  overflow-x: auto;
  box-shadow: inset 0 -1px var(--line);
}
a {
  display: flex;
  flex: none;
  align-items: baseline;
  gap: 6px;
  max-width: 260px;
  outline-offset: -2px;
  color: var(--text-soft);
  font-weight: 500;
  line-height: 36px;
}
a:hover,
a[aria-current] {
  color: var(--text);
}
a[aria-current] {
  box-shadow: inset 0 -2px var(--accent);
}
.hint {
  line-height: 1;
}
</style>
