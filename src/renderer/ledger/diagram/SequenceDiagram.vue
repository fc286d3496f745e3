<script setup lang="ts">
import { ArrowDownToLine, ArrowUpFromLine, Database, Server, Users } from '@lucide/vue';
import { computed } from 'vue';
import type { Journey } from '../../../shared/ledger/journey.ts';
import { useWorld } from '../../workbench/store.ts';
import DiagramRow from './DiagramRow.vue';
import { layOut } from './layout.ts';
import { t } from './words.ts';

const ICONS = {
  producer: ArrowUpFromLine,
  broker: Server,
  consumer: ArrowDownToLine,
  group: Users,
  sink: Database,
};

const { journey } = defineProps<{ journey: Journey }>();

const world = useWorld();
const steps = computed(() => journey.moments.flatMap((moment) => ('step' in moment ? moment.step : [])));
/** As text, so that a new state with the same replicas does not lay it all out again. */
const brokerIds = computed(() => {
  const topic = world.value.cluster.topics.find(({ id }) => id === journey.topicId);
  const seen = steps.value.flatMap((step) => ('brokerId' in step ? step.brokerId : []));
  return JSON.stringify([...(topic?.partitions[journey.partition]?.replicas ?? []), ...seen]);
});
const diagram = computed(() => layOut(journey.moments, JSON.parse(brokerIds.value) as number[]));
const laneTitles = computed(() => diagram.value.lanes.map(({ kind, name }) => `${t.lanes[kind]} ${name}`));

const remarks = computed(() => {
  const appended = steps.value.find((step) => step.type === 'appended');
  return [
    appended ? [] : t.noStart,
    appended?.outside ? t.outside : [],
    journey.omittedCount > 0 ? t.omitted(journey.omittedCount) : [],
  ].flat();
});
</script>

<template>
  <p v-if="steps.length === 0" class="hint remark">{{ t.noSteps }}</p>
  <div v-else class="diagram" :style="{ '--lanes': diagram.lanes.length }">
    <div class="heads" aria-hidden="true">
      <div
        v-for="({ kind, name }, index) in diagram.lanes"
        :key="index"
        class="head"
        :title="laneTitles[index]"
      >
        <span class="caption"><component :is="ICONS[kind]" />{{ t.lanes[kind] }}</span>
        <strong class="truncate">{{ name }}</strong>
      </div>
    </div>
    <ol :aria-label="t.steps">
      <DiagramRow v-for="(row, index) in diagram.rows" :key="index" :row :lane-titles />
    </ol>
    <p v-for="remark in remarks" :key="remark" class="hint remark">{{ remark }}</p>
  </div>
</template>

<style scoped>
.diagram {
  --time-width: 64px;
  min-width: calc(var(--lanes) * 72px + var(--time-width));
  max-width: calc(var(--lanes) * 220px + var(--time-width));
  padding: 0 8px 12px 4px;
}
.heads {
  position: sticky;
  top: 0;
  z-index: 1;
  display: grid;
  grid-template-columns: repeat(var(--lanes), minmax(0, 1fr));
  padding: 8px 0 0 var(--time-width);
  background: var(--surface);
}
.head {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  justify-self: center;
  width: min(100% - 4px, 112px);
  padding: 3px 2px;
  border: 1px solid var(--line-strong);
  border-radius: var(--radius);
  background: var(--sunken);
  font-size: var(--size-small);
  line-height: 16px;
  text-align: center;
}
.caption {
  display: flex;
  align-items: center;
  justify-content: center;
  gap: 3px;
  white-space: nowrap;
}
.caption .lucide {
  width: 11px;
  height: 11px;
}
.remark {
  padding: 10px 16px;
}
.diagram .remark {
  padding: 10px 12px 0;
}
</style>
