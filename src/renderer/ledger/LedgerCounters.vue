<script setup lang="ts">
import { computed } from 'vue';
import { VERDICTS } from '../../shared/ledger/findings.ts';
import { hrefOf } from '../shell/route.ts';
import { formatCount } from '../ui/format.ts';
import { useWorld } from '../workbench/store.ts';
import { VERDICT_LOOKS } from './verdicts.ts';
import { t } from './words.ts';

const world = useWorld();
const ledger = computed(() => world.value.ledger);
</script>

<template>
  <section class="card counters" :aria-label="t.counters">
    <a :href="hrefOf('ledger', 'journeys')" class="row" :title="t.acknowledgedHint">
      <span class="grow">{{ t.acknowledged }}</span>
      <strong class="number">{{ formatCount(ledger.acknowledged) }}</strong>
    </a>
    <a :href="hrefOf('consumers')" class="row" :title="t.processedHint">
      <span class="grow">{{ t.processed }}</span>
      <strong class="number">{{ formatCount(ledger.processed) }}</strong>
    </a>
    <hr />
    <a
      v-for="verdict in VERDICTS"
      :key="verdict"
      :href="hrefOf('ledger', verdict)"
      class="row verdict"
      :class="{ found: ledger.verdicts[verdict] > 0 }"
      :data-tone="VERDICT_LOOKS[verdict].tone"
      :title="VERDICT_LOOKS[verdict].meaning"
    >
      <component :is="VERDICT_LOOKS[verdict].icon" />
      <span class="grow truncate">{{ VERDICT_LOOKS[verdict].title }}</span>
      <strong class="number">{{ formatCount(ledger.verdicts[verdict]) }}</strong>
    </a>
  </section>
</template>

<style scoped>
.counters {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 1px;
  padding: 4px;
  border-radius: 8px;
  font-size: var(--size-small);
}
a {
  gap: 6px;
  height: 25px;
  padding: 0 6px 0 4px;
  border-radius: var(--radius-small);
  color: var(--text-soft);
}
a:hover {
  background: var(--hover);
}
strong {
  color: var(--text);
}
hr {
  margin: 3px -4px;
  border: 0;
  border-top: 1px solid var(--line);
}
.verdict:not(.found) :is(strong, .lucide) {
  color: var(--text-faint);
  font-weight: 400;
}
.found,
.found strong {
  color: var(--tone);
}
.found {
  background: var(--tone-wash);
  font-weight: 500;
}
.found:hover {
  background: color-mix(in srgb, var(--tone) 16%, transparent);
}
</style>
