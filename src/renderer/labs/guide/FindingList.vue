<script setup lang="ts">
import { wordCause } from '../../../shared/ledger/cause-wording.ts';
import type { Finding } from '../../../shared/ledger/findings.ts';
import { language } from '../../language.ts';
import { VERDICT_LOOKS, wordPlace } from '../../ledger/verdicts.ts';
import { t as ledgerWords } from '../../ledger/words.ts';
import { hrefOf } from '../../shell/route.ts';
import UiNotice from '../../ui/UiNotice.vue';
import { t } from './words.ts';

/** Only those of the run in view can be opened in the ledger. */
defineProps<{ findings: readonly Finding[]; isInView?: boolean }>();

const SHOWN = 3;
</script>

<template>
  <UiNotice v-if="findings.length === 0" tone="good">{{ t.noFinding }}</UiNotice>
  <UiNotice
    v-for="(finding, index) in findings.slice(0, SHOWN)"
    :key="finding.id"
    :tone="VERDICT_LOOKS[finding.verdict].tone"
    :icon="VERDICT_LOOKS[finding.verdict].icon"
  >
    <component
      :is="isInView ? 'a' : 'span'"
      :href="isInView ? hrefOf('ledger', 'all', finding.id) : undefined"
    >
      <strong>{{ ledgerWords.verdicts[finding.verdict].headline(finding.count) }}</strong>
    </component>
    <p class="soft">{{ wordPlace(finding) }}</p>
    <ol v-if="isInView && index === 0">
      <li v-for="(cause, order) in finding.causes" :key="order">{{ wordCause(cause, language) }}</li>
    </ol>
  </UiNotice>
  <p v-if="findings.length > SHOWN" class="hint">{{ t.moreFindings(findings.length - SHOWN) }}</p>
</template>

<style scoped>
a {
  text-decoration: underline var(--tone-line);
  text-underline-offset: 3px;
}
ol {
  margin-top: 4px;
  padding-left: 16px;
  list-style: decimal;
}
</style>
