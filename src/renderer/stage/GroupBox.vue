<script setup lang="ts">
import { Database, Inbox } from '@lucide/vue';
import { computed } from 'vue';
import type { ConsumerStatus } from '../../shared/actors/consumer.ts';
import type { OutsideClientStatus } from '../../shared/traffic.ts';
import { consumerMenu, isAlive } from '../consumers/consumer-menu.ts';
import { sinkMenu } from '../consumers/sink-menu.ts';
import { t as consumerWords } from '../consumers/words.ts';
import { hrefOf } from '../shell/route.ts';
import { formatCount } from '../ui/format.ts';
import type { Tone } from '../ui/tone.ts';
import { wordAssignment, type GroupCast } from './cast.ts';
import { t } from './client-words.ts';
import ClientCard from './ClientCard.vue';
import { clientAnchor } from './geometry.ts';
import OutsideCard from './OutsideCard.vue';
import { useStage } from './store.ts';

const TONES: Partial<Record<ConsumerStatus['state'], Tone>> = {
  joining: 'warn',
  crashed: 'bad',
  failed: 'bad',
};

const { cast } = defineProps<{ cast: GroupCast }>();

const stage = useStage();
const lag = computed(() => cast.status?.lag.reduce((sum, partition) => sum + partition.lag, 0));
const isRebalancing = computed(() => cast.status && !['Stable', 'Empty', 'Dead'].includes(cast.status.state));

function linesOf({ state, assignment, spec }: ConsumerStatus): string[] {
  const work = state === 'running' ? wordAssignment(assignment) || t.unassigned : spec.topics.join(', ');
  return [
    `← ${work}`,
    ...(spec.shape === 'consume-transform-produce' && spec.output ? [`→ ${spec.output.topic}`] : []),
  ];
}

function workOf({ clientId, fetchesFrom }: OutsideClientStatus): string {
  const members = cast.status?.members.filter((member) => member.clientId === clientId) ?? [];
  const work = wordAssignment(members.flatMap(({ assignment }) => assignment)) || fetchesFrom.join(', ');
  return work && `← ${work}`;
}
</script>

<template>
  <component
    :is="cast.id ? 'section' : 'div'"
    class="members"
    :class="{ group: cast.id }"
    :aria-label="cast.id ? t.group(cast.id) : undefined"
  >
    <header v-if="cast.id" class="caption">
      <a :href="hrefOf('consumers', cast.id)" class="truncate name" :title="t.group(cast.id)">{{
        cast.id
      }}</a>
      <p v-if="lag !== undefined" class="row lag" :title="t.lagHint">
        <span class="truncate">{{ t.lag }}</span>
        <span class="number push soft">{{ formatCount(lag) }}</span>
      </p>
      <p v-if="isRebalancing" class="toned truncate" data-tone="warn">{{ cast.status?.state }}</p>
    </header>
    <ClientCard
      v-for="consumer in cast.consumers"
      :key="consumer.spec.name"
      :name="consumer.spec.name"
      :icon="Inbox"
      :href="hrefOf('consumers', cast.id)"
      :menu="() => consumerMenu(consumer, stage.run)"
      :lines="linesOf(consumer)"
      :figures="[{ label: t.processed, count: consumer.processed }]"
      :badges="[
        consumer.state !== 'running' && {
          text: consumerWords.states[consumer.state],
          tone: TONES[consumer.state],
        },
        consumer.armedCrash !== null && { text: t.armed, tone: 'warn' },
      ]"
      :faults-on="consumer.spec.name"
      :down="!isAlive(consumer)"
      :data-anchor="clientAnchor(consumer.spec.name, 'right')"
    >
      <p v-if="consumer.ghost" class="toned" data-tone="warn">{{ t.ghost }}</p>
    </ClientCard>
    <OutsideCard
      v-for="client in cast.outsiders"
      :key="client.clientId"
      :client
      side="right"
      :work="workOf(client)"
    />
    <ClientCard
      v-for="sink in cast.sink ? [cast.sink] : []"
      :key="sink.group"
      :name="t.sink"
      :aria-label="t.sinkOf(cast.id)"
      :icon="Database"
      :menu="() => sinkMenu(sink, stage.run)"
      :menu-label="t.sinkActions(cast.id)"
      :figures="[
        { label: t.rows, count: sink.rowCount },
        sink.repeatCount > 0 && { label: t.repeats, count: sink.repeatCount, tone: 'warn' },
      ]"
      :badges="[sink.isDown && { text: t.down, tone: 'bad' }]"
      :down="sink.isDown"
    />
  </component>
</template>

<style scoped>
.members {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 3px;
}
.group {
  padding: 3px;
  border: 1px solid var(--line);
  border-radius: 12px;
  background: var(--sunken);
}
header {
  padding: 0 9px;
}
.name {
  display: block;
  color: var(--text-soft);
  font-weight: 600;
}
.name:hover {
  text-decoration: underline;
}
.lag {
  gap: 4px;
  font-weight: 400;
  line-height: 16px;
}
</style>
