<script setup lang="ts">
import { TabsContent, TabsRoot } from 'reka-ui';
import { computed } from 'vue';
import type { ProducerStatus } from '../../shared/actors/producer.ts';
import { resolveProducerSettings } from '../../shared/settings/producer.ts';
import { useWorld } from '../workbench/store.ts';
import InterceptorsPanel from './code/InterceptorsPanel.vue';
import PartitionerPanel from './code/PartitionerPanel.vue';
import SerializersPanel from './code/SerializersPanel.vue';
import AccumulatorPanel from './pipeline/AccumulatorPanel.vue';
import OutcomesPanel from './pipeline/OutcomesPanel.vue';
import PipelineStrip from './pipeline/PipelineStrip.vue';
import SenderPanel from './pipeline/SenderPanel.vue';
import { usePipeline } from './pipeline/use-pipeline.ts';
import { t } from './pipeline/words.ts';
import ProducerSummary from './ProducerSummary.vue';
import SendPanel from './send/SendPanel.vue';
import { useProducers } from './store.ts';

const { producer } = defineProps<{ producer: ProducerStatus }>();

const world = useWorld();
const draft = useProducers().draftOf(producer.spec);
const view = usePipeline(() => producer);

const overrides = computed(() => producer.spec.settings);
const settings = computed(() => resolveProducerSettings(overrides.value));
const partitionCount = computed(
  () => world.value.cluster.topics.find(({ name }) => name === producer.spec.topic)?.partitions.length ?? 0,
);
const staleCount = computed(() => {
  const believed = view.value.insides?.partitionCount;
  return believed && believed < partitionCount.value ? believed : undefined;
});
</script>

<template>
  <TabsRoot v-model="draft.stage" class="stack">
    <ProducerSummary :producer />
    <PipelineStrip :spec="producer.spec" :settings :view />
    <div class="panels">
      <SendPanel :producer :stale-count />
      <TabsContent :key="draft.stage" :value="draft.stage">
        <InterceptorsPanel
          v-if="draft.stage === 'interceptors'"
          :title="t.stages.interceptors"
          :producer
          :logs="view.logs"
        />
        <SerializersPanel
          v-else-if="draft.stage === 'serializers'"
          :title="t.stages.serializers"
          :producer
          :logs="view.logs"
        />
        <PartitionerPanel v-else-if="draft.stage === 'partitioner'" :producer :logs="view.logs" />
        <AccumulatorPanel
          v-else-if="draft.stage === 'accumulator'"
          :insides="view.insides"
          :settings
          :partition-count
        />
        <SenderPanel v-else-if="draft.stage === 'sender'" :view :settings :retries="producer.retries" />
        <OutcomesPanel
          v-else
          :acknowledged="producer.acknowledgedByPartition"
          :partition-count
          :trace="view.trace"
        />
      </TabsContent>
    </div>
  </TabsRoot>
</template>

<style scoped>
.panels {
  display: grid;
  grid-template-columns: clamp(350px, 34%, 460px) minmax(0, 1fr);
  align-items: start;
  gap: 14px;
}
/* A stage's panel then stays next to its tab. */
@container (width < 800px) {
  .panels {
    grid-template-columns: minmax(0, 1fr);
  }
  .panels > :first-child {
    order: 1;
  }
}
</style>
