<script setup lang="ts">
import { Scale } from '@lucide/vue';
import { computed } from 'vue';
import { VERDICTS } from '../../shared/ledger/findings.ts';
import { hrefOf, useRoute } from '../shell/route.ts';
import EmptyState from '../ui/EmptyState.vue';
import { formatCount } from '../ui/format.ts';
import UiButton from '../ui/UiButton.vue';
import UiNotice from '../ui/UiNotice.vue';
import UiPager from '../ui/UiPager.vue';
import { usePage } from '../ui/use-page.ts';
import { useWorld, wordFailure } from '../workbench/store.ts';
import FindingDetail from './FindingDetail.vue';
import FindingLink from './FindingLink.vue';
import SplitView from './SplitView.vue';
import { useLedger } from './store.ts';
import { VERDICT_LOOKS } from './verdicts.ts';
import { t } from './words.ts';

const route = useRoute();
const world = useWorld();
const ledger = useLedger();

const verdict = computed(() => VERDICTS.find((each) => each === route.path[0]));
const findings = computed(
  () => ledger.findings?.filter((each) => each.verdict === (verdict.value ?? each.verdict)) ?? [],
);
const page = usePage(() => findings.value);
const chosen = computed(() => findings.value.find(({ id }) => String(id) === route.path[1]) ?? page.items[0]);
const filters = computed(() =>
  VERDICTS.filter((each) => each === verdict.value || world.value.ledger.verdicts[each] > 0),
);
</script>

<template>
  <nav v-if="verdict || filters.length > 1" class="row wrap filters" :aria-label="t.verdictFilter">
    <a :href="hrefOf('ledger')" class="row" :aria-current="!verdict || undefined">{{ t.all }}</a>
    <a
      v-for="each in filters"
      :key="each"
      :href="hrefOf('ledger', each)"
      class="row"
      :aria-current="each === verdict || undefined"
      :data-tone="VERDICT_LOOKS[each].tone"
      :title="VERDICT_LOOKS[each].meaning"
    >
      <component :is="VERDICT_LOOKS[each].icon" class="toned" />
      {{ VERDICT_LOOKS[each].title }}
      <span class="soft number">{{ formatCount(world.ledger.verdicts[each]) }}</span>
    </a>
  </nav>

  <UiNotice v-if="ledger.failure" tone="bad" role="alert">{{ wordFailure(ledger.failure) }}</UiNotice>
  <SplitView v-else-if="chosen">
    <template #list>
      <nav class="findings" :aria-label="t.findings">
        <FindingLink
          v-for="finding in page.items"
          :key="finding.id"
          :finding
          :href="hrefOf('ledger', verdict ?? 'all', finding.id)"
          :aria-current="finding === chosen || undefined"
        />
      </nav>
      <UiPager v-model="page.start" :total="page.total" />
    </template>
    <FindingDetail :key="chosen.id" :finding="chosen" />
  </SplitView>
  <EmptyState
    v-else-if="ledger.findings"
    :icon="verdict ? VERDICT_LOOKS[verdict].icon : Scale"
    :title="verdict ? t.verdicts[verdict].none : t.allWell"
  >
    {{ verdict ? t.verdicts[verdict].meaning : t.allWellHint }}
    <template #actions>
      <UiButton @click="route.go('ledger', 'journeys')">{{ t.followRecord }}</UiButton>
      <UiButton @click="route.go('consumers')">{{ t.crashConsumer }}</UiButton>
      <UiButton @click="route.go('stage')">{{ t.breakBroker }}</UiButton>
    </template>
  </EmptyState>
</template>

<style scoped>
.filters {
  gap: 6px;
  margin-block: -4px;
}
.filters a {
  gap: 6px;
  height: 24px;
  padding: 0 10px;
  border: 1px solid var(--line);
  border-radius: 12px;
  font-size: var(--size-small);
}
.filters a:hover {
  background: var(--hover);
}
.filters a[aria-current] {
  border-color: var(--text-faint);
  background: var(--surface);
  font-weight: 600;
}
.findings {
  display: flex;
  flex-direction: column;
  gap: 6px;
  overflow-y: auto;
}
</style>
