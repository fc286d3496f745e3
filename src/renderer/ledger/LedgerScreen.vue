<script setup lang="ts">
import { Scale } from '@lucide/vue';
import { computed } from 'vue';
import { VERDICTS } from '../../shared/ledger/findings.ts';
import { hrefOf, useRoute } from '../shell/route.ts';
import EmptyState from '../ui/EmptyState.vue';
import { formatCount } from '../ui/format.ts';
import UiButton from '../ui/UiButton.vue';
import UiNotice from '../ui/UiNotice.vue';
import UiPage from '../ui/UiPage.vue';
import UiPager from '../ui/UiPager.vue';
import UiTabs from '../ui/UiTabs.vue';
import { usePage } from '../ui/use-page.ts';
import { useWorld } from '../workbench/store.ts';
import FindingDetail from './FindingDetail.vue';
import FindingLink from './FindingLink.vue';
import { useLedger } from './store.ts';
import { VERDICT_LOOKS } from './verdicts.ts';

const route = useRoute();
const world = useWorld();
const ledger = useLedger();

const verdict = computed(() => VERDICTS.find((each) => each === route.path[0]));
const looks = computed(() => verdict.value && VERDICT_LOOKS[verdict.value]);
const findings = computed(
  () => ledger.findings?.filter((each) => each.verdict === (verdict.value ?? each.verdict)) ?? [],
);
const page = usePage(() => findings.value);
const chosen = computed(() => findings.value.find(({ id }) => String(id) === route.path[1]) ?? page.items[0]);

const tabs = computed(() => [
  { title: 'All', href: hrefOf('ledger'), current: !verdict.value },
  ...VERDICTS.map((each) => ({
    title: VERDICT_LOOKS[each].title,
    href: hrefOf('ledger', each),
    current: each === verdict.value,
    note: formatCount(world.value.ledger.verdicts[each]),
  })),
]);
</script>

<template>
  <UiPage title="Ledger">
    <template #summary>What went wrong, for which records, and why</template>
    <template #actions><UiPager v-model="page.start" :total="page.total" /></template>
    <template #bar><UiTabs label="Verdicts" :tabs /></template>

    <UiNotice v-if="ledger.failure" tone="bad" role="alert">{{ ledger.failure.message }}</UiNotice>
    <div v-else-if="chosen" class="findings">
      <nav aria-label="Findings">
        <FindingLink
          v-for="finding in page.items"
          :key="finding.id"
          :finding
          :href="hrefOf('ledger', verdict ?? 'all', finding.id)"
          :aria-current="finding === chosen || undefined"
        />
      </nav>
      <FindingDetail :key="chosen.id" :finding="chosen" />
    </div>
    <EmptyState
      v-else-if="ledger.findings"
      :icon="looks?.icon ?? Scale"
      :title="looks ? `No record is ${looks.title.toLowerCase()}` : 'Nothing has gone wrong yet'"
    >
      {{
        looks
          ? `That would mean: ${looks.meaning.toLowerCase()}`
          : 'The ledger follows every record, and names the cause when one comes to harm.'
      }}
      <template #actions>
        <UiButton @click="route.go('consumers')">Crash a consumer</UiButton>
        <UiButton @click="route.go('stage')">Break a broker</UiButton>
      </template>
    </EmptyState>
  </UiPage>
</template>

<style scoped>
.findings {
  display: grid;
  flex: 1 1 0;
  grid-template: minmax(0, 1fr) / clamp(240px, 28%, 340px) minmax(0, 1fr);
  gap: 14px;
  min-height: 300px;
}
.findings nav {
  display: flex;
  flex-direction: column;
  gap: 6px;
  overflow-y: auto;
}
</style>
