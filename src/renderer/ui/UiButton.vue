<script setup lang="ts">
import type { Component } from 'vue';

const { variant = 'plain', type = 'button' } = defineProps<{
  variant?: 'plain' | 'primary' | 'danger' | 'quiet';
  type?: 'button' | 'submit';
  icon?: Component;
  /** The name of a button that shows only its icon. */
  label?: string;
  small?: boolean;
}>();
</script>

<template>
  <button
    :type
    class="button"
    :class="[variant, { small, square: !$slots.default }]"
    :aria-label="label"
    :title="label"
  >
    <component :is="icon" v-if="icon" />
    <slot />
  </button>
</template>

<style scoped>
.button {
  display: inline-flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 6px;
  height: var(--control);
  padding: 0 10px;
  border: 1px solid transparent;
  border-radius: var(--radius);
  font-weight: 500;
  white-space: nowrap;
  transition: background-color 80ms;
}
.button:disabled {
  opacity: 0.45;
  cursor: default;
}
.button[aria-busy='true'] {
  opacity: 0.6;
  cursor: progress;
}
.small {
  --control: 24px;
  padding: 0 8px;
  font-size: var(--size-small);
}
.square {
  width: var(--control);
  padding: 0;
}
.plain {
  border-color: var(--line-strong);
  background: var(--raised);
  box-shadow: var(--shadow-low);
}
.plain:enabled:hover {
  background: color-mix(in srgb, var(--text) 5%, var(--raised));
}
.quiet {
  color: var(--text-soft);
}
.quiet:enabled:hover,
.quiet[aria-expanded='true'][aria-haspopup] {
  background: var(--pressed);
  color: var(--text);
}
.primary {
  --fill: var(--accent-fill);
}
.danger {
  --fill: var(--bad-fill);
}
.primary,
.danger {
  background: var(--fill);
  color: var(--on-fill);
  box-shadow: var(--shadow-low);
}
:is(.primary, .danger):enabled:hover {
  background: color-mix(in srgb, black 12%, var(--fill));
}
</style>
