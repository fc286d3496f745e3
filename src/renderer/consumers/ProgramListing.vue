<script setup lang="ts">
import { Play, X } from '@lucide/vue';
import { computed } from 'vue';
import type { ConsumerStatus } from '../../shared/actors/consumer.ts';
import { listingOf } from './listing.ts';
import { t } from './words.ts';

const { consumer } = defineProps<{ consumer: ConsumerStatus }>();

const isDead = computed(() => consumer.state === 'crashed' || consumer.state === 'failed');
const lines = computed(() =>
  listingOf(consumer.spec).map(([text, step]) => ({
    text,
    isCurrent: !!step && consumer.steps.includes(step),
  })),
);
</script>

<template>
  <ol
    class="mono listing"
    tabindex="0"
    :aria-label="t.codeOf(consumer.spec.name)"
    :data-tone="isDead ? 'bad' : 'accent'"
  >
    <li
      v-for="({ text, isCurrent }, index) in lines"
      :key="index"
      :class="{ faint: text.trimStart().startsWith('//') }"
      :aria-current="isCurrent ? 'step' : undefined"
    >
      <component :is="isDead ? X : Play" v-if="isCurrent" class="toned" />
      <span v-text="text" />
    </li>
  </ol>
</template>

<style scoped>
.listing {
  display: grid;
  align-content: start;
  padding: 8px 0;
  overflow-x: auto;
  border-radius: var(--radius);
  background: var(--sunken);
  color: var(--text-soft);
  font-size: var(--size-tiny);
  line-height: 16px;
}
li {
  position: relative;
  padding: 0 8px 0 20px;
  white-space: pre;
}
li[aria-current] {
  background: var(--tone-wash);
  color: var(--text);
}
.lucide {
  position: absolute;
  top: 3px;
  left: 6px;
  width: 10px;
  height: 10px;
  fill: currentColor;
  stroke-width: 3;
}
</style>
