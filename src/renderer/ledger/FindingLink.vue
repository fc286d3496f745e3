<script setup lang="ts">
import { computed } from 'vue';
import type { Finding } from '../../shared/ledger/findings.ts';
import { useClock } from '../groups/use-clock.ts';
import UiBadge from '../ui/UiBadge.vue';
import { VERDICT_LOOKS, wordPlace } from './verdicts.ts';
import { t } from './words.ts';

const { finding } = defineProps<{ finding: Finding }>();

const clock = useClock();
const looks = computed(() => VERDICT_LOOKS[finding.verdict]);
</script>

<template>
  <a class="card finding" :data-tone="looks.tone">
    <span class="row">
      <component :is="looks.icon" class="toned" />
      <strong class="grow truncate">{{ t.verdicts[finding.verdict].headline(finding.count) }}</strong>
    </span>
    <span class="hint truncate">{{ wordPlace(finding) }}</span>
    <span class="row hint">
      <time class="number">{{ clock.format(finding.foundAtMs) }}</time>
      <span class="grow truncate">{{ finding.subject.name }}</span>
      <UiBadge v-if="finding.inferred">{{ t.inferred }}</UiBadge>
    </span>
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
  border-color: var(--line-strong);
  box-shadow: inset 2px 0 var(--accent);
}
.finding > .hint {
  padding-left: 22px;
}
</style>
