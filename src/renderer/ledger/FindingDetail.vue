<script setup lang="ts">
import { Wrench } from '@lucide/vue';
import { computed } from 'vue';
import type { Finding } from '../../shared/ledger/findings.ts';
import { wordCause } from '../../shared/ledger/cause-wording.ts';
import { CURE_WORDS } from '../../shared/ledger/cure-wording.ts';
import { language } from '../language.ts';
import { plural } from '../ui/format.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiNotice from '../ui/UiNotice.vue';
import FindingRecords from './FindingRecords.vue';
import { VERDICT_LOOKS, wordPlace } from './verdicts.ts';

const { finding } = defineProps<{ finding: Finding }>();

const looks = computed(() => VERDICT_LOOKS[finding.verdict]);
</script>

<template>
  <article class="card detail" aria-label="Finding" :data-tone="looks.tone" tabindex="0">
    <header class="row">
      <span class="emblem"><component :is="looks.icon" /></span>
      <div class="grow">
        <h2 class="row">
          {{ plural(finding.count, 'record') }} {{ looks.title.toLowerCase() }}
          <UiBadge v-if="finding.inferred" title="Worked out from the wire, and not seen.">Inferred</UiBadge>
        </h2>
        <p class="soft">{{ wordPlace(finding) }} · {{ finding.subject.type }} {{ finding.subject.name }}</p>
      </div>
    </header>
    <div class="stack story">
      <ol aria-label="Cause">
        <li v-for="(cause, index) in finding.causes" :key="index">{{ wordCause(cause, language) }}</li>
      </ol>
      <UiNotice tone="good" :icon="Wrench" class="cure" role="note" aria-label="Cure">
        <strong>The cure.</strong> {{ CURE_WORDS[language][finding.cure] }}
      </UiNotice>
    </div>
    <FindingRecords :finding />
  </article>
</template>

<style scoped>
.detail {
  align-self: start;
  max-height: 100%;
  overflow-y: auto;
  overflow-wrap: anywhere;
}
header {
  gap: 12px;
  padding: 14px 16px;
}
h2 {
  font-size: var(--size-large);
}
.emblem {
  display: grid;
  flex: none;
  place-items: center;
  width: 36px;
  height: 36px;
  border-radius: 8px;
  background: var(--tone-wash);
  color: var(--tone);
}
.emblem .lucide {
  width: 18px;
  height: 18px;
}
.story {
  gap: 4px;
  padding: 2px 16px 16px;
  border-bottom: 1px solid var(--line);
}
li {
  position: relative;
  max-width: 820px;
  padding: 0 0 10px 48px;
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
  inset: 22px auto 2px 17.5px;
  border-left: 1px solid var(--line-strong);
  content: '';
}
.story > .cure {
  gap: 23px;
  font-size: var(--size);
}
</style>
