<script setup lang="ts">
import { shallowRef } from 'vue';
import type { Finding } from '../../shared/ledger/findings.ts';
import type { RecordPlace } from '../../shared/ledger/journey.ts';
import DetailPane from './DetailPane.vue';
import FindingHeading from './FindingHeading.vue';
import FindingJourney from './FindingJourney.vue';
import FindingRecords from './FindingRecords.vue';
import VerdictStory from './VerdictStory.vue';
import { t } from './words.ts';

const { finding } = defineProps<{ finding: Finding }>();

const [first] = finding.ranges;
/** Records that never reached a log have no journey. */
const chosen = shallowRef<RecordPlace | undefined>(
  first && { leaderEpoch: first.leaderEpoch, offset: first.startOffset },
);
</script>

<template>
  <DetailPane :label="t.finding">
    <FindingHeading :finding />
    <VerdictStory :finding />
    <FindingRecords v-model="chosen" :finding />
    <template v-if="chosen" #journey><FindingJourney :finding :place="chosen" /></template>
  </DetailPane>
</template>
