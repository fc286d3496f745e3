<script setup lang="ts">
import { computed } from 'vue';
import type { Finding } from '../../shared/ledger/findings.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiEmblem from '../ui/UiEmblem.vue';
import { VERDICT_LOOKS, wordPlace } from './verdicts.ts';
import { t } from './words.ts';

const { finding } = defineProps<{ finding: Finding }>();

const looks = computed(() => VERDICT_LOOKS[finding.verdict]);
</script>

<template>
  <header class="row">
    <UiEmblem :icon="looks.icon" :tone="looks.tone" />
    <div class="grow">
      <h2 class="row">
        {{ t.verdicts[finding.verdict].headline(finding.count) }}
        <UiBadge v-if="finding.inferred">{{ t.inferred }}</UiBadge>
      </h2>
      <p class="soft">
        {{ wordPlace(finding) }} · {{ t.subjects[finding.subject.type](finding.subject.name) }}
      </p>
    </div>
    <slot />
  </header>
</template>

<style scoped>
header {
  gap: 12px;
  padding: 14px 16px 12px;
}
h2 {
  font-size: var(--size-large);
}
</style>
