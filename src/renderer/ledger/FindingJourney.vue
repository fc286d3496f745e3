<script setup lang="ts">
import type { Finding } from '../../shared/ledger/findings.ts';
import type { RecordPlace } from '../../shared/ledger/journey.ts';
import { wordFailure } from '../workbench/store.ts';
import SequenceDiagram from './diagram/SequenceDiagram.vue';
import { useJourney } from './use-journey.ts';
import { t } from './words.ts';

const { finding, place } = defineProps<{ finding: Finding; place: RecordPlace }>();

const journey = useJourney(() => {
  const { topic, topicId, partition } = finding;
  return { topic, topicId, partition, ...place };
});
</script>

<template>
  <section :aria-label="t.journey">
    <h3>{{ t.journeyOf(place.offset) }}</h3>
    <p v-if="journey.failure" class="soft">{{ wordFailure(journey.failure) }}</p>
    <SequenceDiagram v-else-if="journey.value" :journey="journey.value" />
  </section>
</template>

<style scoped>
h3,
section > .soft {
  padding: 12px 16px 0;
}
</style>
