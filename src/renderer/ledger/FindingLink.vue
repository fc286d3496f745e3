<script setup lang="ts">
import { computed } from 'vue';
import type { Finding } from '../../shared/ledger/findings.ts';
import { formatCount, formatTime } from '../ui/format.ts';
import { VERDICT_LOOKS, wordPlace } from './verdicts.ts';

const { finding } = defineProps<{ finding: Finding }>();

const looks = computed(() => VERDICT_LOOKS[finding.verdict]);
</script>

<template>
  <a class="card finding" :data-tone="looks.tone">
    <span class="row">
      <component :is="looks.icon" class="toned" />
      <strong class="grow truncate">{{ formatCount(finding.count) }} {{ looks.title.toLowerCase() }}</strong>
      <time class="hint number">{{ formatTime(finding.foundAtMs) }}</time>
    </span>
    <span class="hint truncate">{{ wordPlace(finding) }}</span>
  </a>
</template>

<style scoped>
.finding {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 1px;
  padding: 8px 12px;
  border-radius: 8px;
  outline-offset: -2px;
}
.finding:hover {
  border-color: var(--line-strong);
}
.finding[aria-current] {
  border-color: var(--accent);
  box-shadow: inset 0 0 0 1px var(--accent);
}
.finding > .hint {
  padding-left: 22px;
}
</style>
