<script setup lang="ts">
import { CircleCheck, SearchX } from '@lucide/vue';
import { computed } from 'vue';
import type { RecordAddress } from '../../shared/ledger/journey.ts';
import { partitionName } from '../../shared/topic-partition.ts';
import { recordHref } from '../partitions/use-place.ts';
import PayloadText from '../records/PayloadText.vue';
import { hrefOf } from '../shell/route.ts';
import EmptyState from '../ui/EmptyState.vue';
import { formatCount } from '../ui/format.ts';
import UiBadge from '../ui/UiBadge.vue';
import { wordFailure } from '../workbench/store.ts';
import DetailPane from './DetailPane.vue';
import SequenceDiagram from './diagram/SequenceDiagram.vue';
import FindingHeading from './FindingHeading.vue';
import { useJourney } from './use-journey.ts';
import VerdictStory from './VerdictStory.vue';
import { t } from './words.ts';

const { address } = defineProps<{ address: RecordAddress }>();

const query = useJourney(() => address);
const journey = computed(() => query.value);
const title = computed(() => t.recordTitle(partitionName(address), address.offset));
const isLost = computed(() => journey.value?.findings.some(({ verdict }) => verdict === 'lost'));
</script>

<template>
  <EmptyState v-if="query.failure" class="card" role="alert" :icon="SearchX" :title>{{
    wordFailure(query.failure)
  }}</EmptyState>
  <DetailPane v-else-if="journey" :label="t.journey">
    <div class="record">
      <header class="row wrap">
        <h2>{{ title }}</h2>
        <UiBadge v-if="journey.findings.length === 0" tone="good" :icon="CircleCheck">{{
          t.noFinding
        }}</UiBadge>
        <a v-if="!isLost" class="link push" :href="recordHref(journey)">
          {{ t.openInTopic }}
        </a>
      </header>
      <p class="soft">
        {{ t.epoch(journey.leaderEpoch) }}
        <template v-if="journey.otherCopies.length > 0">
          · {{ t.alsoAt(journey.otherCopies.map(({ offset }) => formatCount(offset))) }}
        </template>
      </p>
      <dl v-if="journey.content">
        <dt class="hint">{{ t.key }}</dt>
        <dd class="truncate"><PayloadText :payload="journey.content.key" /></dd>
        <dt class="hint">{{ t.value }}</dt>
        <dd class="truncate"><PayloadText :payload="journey.content.value" /></dd>
      </dl>
      <p v-else class="hint">{{ t.noContent }}</p>
    </div>
    <section v-for="finding in journey.findings" :key="finding.id">
      <FindingHeading :finding>
        <a class="link" :href="hrefOf('ledger', 'all', finding.id)">{{ t.openFinding }}</a>
      </FindingHeading>
      <VerdictStory :finding />
    </section>
    <template #journey><SequenceDiagram :journey /></template>
  </DetailPane>
</template>

<style scoped>
.record {
  display: grid;
  gap: 2px;
  padding: 14px 16px 12px;
}
h2 {
  font-size: var(--size-large);
}
dl {
  display: grid;
  grid-template-columns: 40px minmax(0, 1fr);
  gap: 2px 8px;
  margin-top: 6px;
}
section {
  border-top: 1px solid var(--line);
}
.link {
  flex: none;
  font-size: var(--size-small);
}
</style>
