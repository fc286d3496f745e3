<script setup lang="ts">
import { computed } from 'vue';
import { partitionName } from '../../shared/topic-partition.ts';
import FindingLink from '../ledger/FindingLink.vue';
import { useFindings } from '../ledger/use-findings.ts';
import { hrefOf } from '../shell/route.ts';
import { useWorld } from '../workbench/store.ts';
import PartitionStrips from './PartitionStrips.vue';

const FINDINGS_SHOWN = 2;

/** A group's marks under the leader's log, and what the ledger has found of it there. */
const { group, topic, partition } = defineProps<{ group: string; topic: string; partition: number }>();

const world = useWorld();
const all = useFindings();

const known = computed(() => world.value.cluster.topics.find(({ name }) => name === topic));
const status = computed(() => known.value?.partitions[partition]);
const findings = computed(() =>
  (all.value ?? [])
    .filter(({ subject }) => subject.type === 'group' && subject.name === group)
    .filter((finding) => finding.topicId === known.value?.id && finding.partition === partition)
    .slice(-FINDINGS_SHOWN)
    .reverse(),
);
</script>

<template>
  <div v-if="status" class="stack track">
    <PartitionStrips :key="partitionName({ topic, partition })" :topic :status :group leader-only />
    <div v-if="findings.length > 0" class="columns">
      <FindingLink
        v-for="finding in findings"
        :key="finding.id"
        :finding
        :href="hrefOf('ledger', finding.verdict, finding.id)"
      />
    </div>
  </div>
</template>

<style scoped>
.track {
  gap: 8px;
  padding: 10px 12px;
}
</style>
