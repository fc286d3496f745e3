<script setup lang="ts">
import { Eraser } from '@lucide/vue';
import { computed } from 'vue';
import { hrefOf, useRoute } from '../shell/route.ts';
import { useDialogs } from '../ui/dialogs.ts';
import { formatCount } from '../ui/format.ts';
import UiButton from '../ui/UiButton.vue';
import UiPage from '../ui/UiPage.vue';
import UiTabs from '../ui/UiTabs.vue';
import FailureNotice from '../workbench/FailureNotice.vue';
import { useWorkbench } from '../workbench/store.ts';
import FindingsView from './FindingsView.vue';
import JourneysView from './JourneysView.vue';
import { useFindings } from './use-findings.ts';
import { t } from './words.ts';

const route = useRoute();
const findings = useFindings();
const dialogs = useDialogs();
const workbench = useWorkbench();

const showsJourneys = computed(() => route.path[0] === 'journeys');
const count = computed(() => findings.value?.length ?? 0);
const tabs = computed(() => [
  {
    title: t.findings,
    href: hrefOf('ledger'),
    current: !showsJourneys.value,
    note: formatCount(count.value),
  },
  { title: t.journeys, href: hrefOf('ledger', 'journeys'), current: showsJourneys.value },
]);

function confirmClearing(): void {
  dialogs.confirm({
    title: t.clearTitle,
    description: t.clearHint(count.value),
    submitLabel: t.clearSubmit,
    submit: () => workbench.run({ type: 'ledger.clear' }),
  });
}
</script>

<template>
  <UiPage :title="t.title">
    <template #summary>{{ t.summary }}</template>
    <template #actions>
      <UiButton v-if="count > 0" :icon="Eraser" @click="confirmClearing">{{ t.clear }}</UiButton>
    </template>
    <template #bar><UiTabs :label="t.views" :tabs /></template>
    <JourneysView v-if="showsJourneys" />
    <FailureNotice v-else-if="findings.failure" :failure="findings.failure" />
    <FindingsView v-else-if="findings.value" :findings="findings.value" />
  </UiPage>
</template>
