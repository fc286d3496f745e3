<script setup lang="ts">
import { computed } from 'vue';
import type { ConsumerStatus } from '../../shared/actors/consumer.ts';
import { partitionName } from '../../shared/topic-partition.ts';
import { formatDuration } from '../ui/format.ts';
import { useWorld } from '../workbench/store.ts';
import { t } from './words.ts';

const { consumer } = defineProps<{ consumer: ConsumerStatus }>();

const MAX_NAMED = 6;

const world = useWorld();

/** Waiting for its first partitions interrupts no work. */
const pauseMs = computed(() => {
  const { startMs = 0, endMs, cause } = consumer.pauses.at(-1) ?? {};
  return endMs && cause !== 'joining' ? endMs - startMs : undefined;
});

/** Its partitions, by the broker that serves them. */
const sources = computed(() => {
  const topics = new Map(world.value.cluster.topics.map(({ name, partitions }) => [name, partitions]));
  const followers = new Map(consumer.progress.map((each) => [partitionName(each), each.readReplica]));
  const reads = consumer.assignment.map(({ topic, partition }) => {
    const name = partitionName({ topic, partition });
    const [leader = -1, follower] = [topics.get(topic)?.[partition]?.leader, followers.get(name) ?? null];
    const isRedirected = follower !== null && follower !== leader;
    return {
      name,
      source: isRedirected ? t.fromFollower(follower) : leader < 0 ? t.noLeader : t.fromLeader(leader),
    };
  });
  return Array.from(
    Map.groupBy(reads, ({ source }) => source),
    ([source, some]) => {
      const names = some.map(({ name }) => name);
      if (names.length > MAX_NAMED) names.push(t.more(names.splice(MAX_NAMED - 1).length));
      return { source, names: names.join(', ') };
    },
  );
});
</script>

<template>
  <div v-if="sources.length > 0" class="row" role="group" :aria-label="t.reads">
    <span class="hint lead">{{ t.reads }}</span>
    <ul class="row wrap grow">
      <li v-for="{ source, names } in sources" :key="source" class="source">
        {{ names }} <span class="faint">{{ source }}</span>
      </li>
      <li v-if="pauseMs" class="hint push">{{ t.lastPause(formatDuration(pauseMs)) }}</li>
    </ul>
  </div>
</template>

<style scoped>
ul {
  gap: 4px;
}
.source {
  padding: 1px 8px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  font-size: var(--size-small);
  overflow-wrap: anywhere;
}
</style>
