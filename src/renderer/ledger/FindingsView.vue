<script setup lang="ts">
import { Scale } from '@lucide/vue';
import { computed, nextTick, useTemplateRef, watch } from 'vue';
import { VERDICTS, type Finding } from '../../shared/ledger/findings.ts';
import { hrefOf, useRoute } from '../shell/route.ts';
import EmptyState from '../ui/EmptyState.vue';
import { formatCount } from '../ui/format.ts';
import UiButton from '../ui/UiButton.vue';
import UiPager from '../ui/UiPager.vue';
import { PAGE_SIZE, usePage } from '../ui/use-page.ts';
import { useWorld } from '../workbench/store.ts';
import FindingDetail from './FindingDetail.vue';
import FindingLink from './FindingLink.vue';
import SplitView from './SplitView.vue';
import { VERDICT_LOOKS } from './verdicts.ts';
import { t } from './words.ts';

/** Oldest first. */
const { findings } = defineProps<{ findings: readonly Finding[] }>();

const route = useRoute();
const world = useWorld();
const list = useTemplateRef('list');

const verdict = computed(() => VERDICTS.find((each) => each === route.path[0]));
const listed = computed(() =>
  findings.filter((each) => !verdict.value || each.verdict === verdict.value).reverse(),
);
const page = usePage(() => listed.value);
const addressed = computed(() => listed.value.findIndex(({ id }) => String(id) === route.path[1]));
const chosen = computed(() => listed.value[addressed.value] ?? page.items[0]);
const filters = computed(() =>
  VERDICTS.filter((each) => each === verdict.value || world.value.ledger.verdicts[each] > 0),
);

// Only a new address turns the page: new findings, which push the others down, must not undo the user's paging.
watch(
  [verdict, () => listed.value[addressed.value]?.id],
  async () => {
    if (addressed.value < 0) return;
    page.start = addressed.value - (addressed.value % PAGE_SIZE);
    await nextTick();
    list.value?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
  },
  { immediate: true },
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

  <SplitView v-if="chosen">
    <template #list>
      <nav ref="list" class="findings" :aria-label="t.findings">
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
    v-else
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
