<script setup lang="ts">
import { Search } from '@lucide/vue';
import { ref, watchEffect } from 'vue';
import type { RecordAddress } from '../../shared/ledger/journey.ts';
import TopicField from '../topics/TopicField.vue';
import { useTopicNames } from '../topics/use-topic-names.ts';
import NumberField from '../ui/NumberField.vue';
import UiButton from '../ui/UiButton.vue';
import { openJourney } from './journey-link.ts';
import { t } from './words.ts';

const { address } = defineProps<{ address: RecordAddress | undefined }>();

const names = useTopicNames();
const topic = ref('');
const partition = ref<number | undefined>(0);
const offset = ref<number | undefined>(0);

watchEffect(() => {
  if (address)
    [topic.value, partition.value, offset.value] = [address.topic, address.partition, address.offset];
});
watchEffect(() => (topic.value ||= names.value[0] ?? ''));

function find(): void {
  openJourney({ topic: topic.value, partition: partition.value ?? 0, offset: offset.value ?? 0 });
}
</script>

<template>
  <form class="card" :aria-label="t.findRecord" @submit.prevent="find">
    <div class="topic"><TopicField v-model="topic" /></div>
    <NumberField v-model="partition" :label="t.partition" />
    <NumberField v-model="offset" :label="t.offset" />
    <UiButton type="submit" :icon="Search" :label="t.find" />
  </form>
</template>

<style scoped>
form {
  display: grid;
  flex: none;
  grid-template-columns: minmax(0, 2fr) minmax(0, 3fr) auto;
  align-items: end;
  gap: 8px 6px;
  padding: 10px;
}
.topic {
  grid-column: 1 / -1;
}
@container (width < 720px) {
  form {
    grid-template-columns: minmax(0, 4fr) minmax(0, 2fr) minmax(0, 3fr) auto;
  }
  .topic {
    grid-column: auto;
  }
}
</style>
