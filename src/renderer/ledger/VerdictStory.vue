<script setup lang="ts">
import { Wrench } from '@lucide/vue';
import { wordCause } from '../../shared/ledger/cause-wording.ts';
import { CURE_WORDS } from '../../shared/ledger/cure-wording.ts';
import type { Finding } from '../../shared/ledger/findings.ts';
import { language } from '../language.ts';
import UiNotice from '../ui/UiNotice.vue';
import { t } from './words.ts';

defineProps<{ finding: Finding }>();
</script>

<template>
  <div class="story">
    <ol :aria-label="t.cause">
      <li v-for="(cause, index) in finding.causes" :key="index">{{ wordCause(cause, language) }}</li>
    </ol>
    <UiNotice tone="good" :icon="Wrench" class="cure" role="note" :aria-label="t.cure">
      <strong>{{ t.cureLead }}</strong> {{ CURE_WORDS[language][finding.cure] }}
    </UiNotice>
    <p v-if="finding.inferred" class="hint">{{ t.inferredHint }}</p>
  </div>
</template>

<style scoped>
.story {
  display: grid;
  gap: 6px;
  padding: 0 16px 14px;
}
li {
  position: relative;
  max-width: 820px;
  padding: 0 0 6px 48px;
  line-height: 20px;
  counter-increment: list-item;
}
li::before {
  position: absolute;
  left: 8px;
  width: 20px;
  border-radius: 50%;
  background: var(--pressed);
  color: var(--text-soft);
  font-size: var(--size-tiny);
  font-weight: 600;
  text-align: center;
  content: counter(list-item);
}
li:not(:last-child)::after {
  position: absolute;
  inset: 20px auto 0 17.5px;
  border-left: 1px solid var(--line-strong);
  content: '';
}
.story > .cure {
  gap: 23px;
  font-size: var(--size);
}
.hint {
  padding-left: 48px;
}
</style>
