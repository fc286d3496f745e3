<script setup lang="ts">
import { Send } from '@lucide/vue';
import { computed } from 'vue';
import { t as consumerWords } from '../consumers/words.ts';
import { producerMenu } from '../producers/producer-menu.ts';
import ProducerDialog from '../producers/ProducerDialog.vue';
import { hrefOf } from '../shell/route.ts';
import { useDialogs } from '../ui/dialogs.ts';
import { useWorld } from '../workbench/store.ts';
import { outsideProducers } from './cast.ts';
import { t } from './client-words.ts';
import ClientCard from './ClientCard.vue';
import { clientAnchor } from './geometry.ts';
import OutsideCard from './OutsideCard.vue';
import SideColumn from './SideColumn.vue';
import { useStage } from './store.ts';

const MOST = 16;

const world = useWorld();
const stage = useStage();
const dialogs = useDialogs();

const outsiders = computed(() => outsideProducers(world.value));
const hiddenCount = computed(() => Math.max(0, world.value.producers.length - MOST));
</script>

<template>
  <SideColumn
    :title="t.producers"
    :add-label="t.newProducer"
    :href="hrefOf('producers')"
    :hidden-count
    @add="dialogs.open(ProducerDialog, {})"
  >
    <ClientCard
      v-for="producer in world.producers.slice(0, MOST)"
      :key="producer.spec.name"
      :name="producer.spec.name"
      :icon="Send"
      :href="hrefOf('producers', producer.spec.name)"
      :menu="() => producerMenu(producer, stage.run)"
      :lines="[`→ ${producer.spec.topic}`, `acks=${producer.spec.settings['acks'] ?? 'all'}`]"
      :figures="[
        { label: t.acknowledged, count: producer.acknowledged },
        (producer.state === 'streaming' || producer.pending > 0) && {
          label: t.pending,
          count: producer.pending,
        },
        producer.failed > 0 && { label: t.failed, count: producer.failed, tone: 'bad' },
      ]"
      :badges="[producer.state === 'crashed' && { text: consumerWords.states.crashed, tone: 'bad' }]"
      :faults-on="producer.spec.name"
      :down="producer.state === 'crashed'"
      :data-anchor="clientAnchor(producer.spec.name, 'left')"
    />
    <OutsideCard
      v-for="client in outsiders"
      :key="client.clientId"
      :client
      side="left"
      :work="client.producesTo.length > 0 ? `→ ${client.producesTo.join(', ')}` : ''"
    />
  </SideColumn>
</template>
