<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue';
import { MAX_MERGED_PARTITIONS } from '../../shared/api/records.ts';
import type { TopicStatus } from '../../shared/cluster/status.ts';
import type { RecordFilter } from '../../shared/records.ts';
import { isRemote } from '../connections/remote.ts';
import { topicOrPartitionName } from '../partitions/names.ts';
import PartitionPicker from '../partitions/PartitionPicker.vue';
import ReplicaPicker from '../partitions/ReplicaPicker.vue';
import { usePlace } from '../partitions/use-place.ts';
import { recordFileItems } from '../record-files/menu.ts';
import EmptyState from '../ui/EmptyState.vue';
import UiButton from '../ui/UiButton.vue';
import RecordPages from './RecordPages.vue';
import SearchForm from './SearchForm.vue';
import SearchResults from './SearchResults.vue';
import { t } from './words.ts';

const { topic } = defineProps<{ topic: TopicStatus }>();

const { place: addressed, go } = usePlace(() => topic, 'records');
const count = computed(() => topic.partitions.length);
const place = computed(() => (count.value === 1 ? { ...addressed.value, partition: 0 } : addressed.value));
const status = computed(() => topic.partitions[place.value.partition ?? -1]);
const name = computed(() => topicOrPartitionName(topic.name, place.value.partition));

const filter = shallowRef<RecordFilter>();
/** Pressing Enter again searches what has come since, too. */
const searches = ref(0);
function search(wanted: RecordFilter | undefined): void {
  filter.value = wanted;
  searches.value++;
}
watch(place, ({ offset }) => offset !== undefined && search(undefined));
</script>

<template>
  <div class="row wrap">
    <PartitionPicker
      :model-value="place.partition"
      :count
      with-all
      @update:model-value="go({ partition: $event })"
    />
    <ReplicaPicker
      v-if="status && !isRemote()"
      :model-value="place.brokerId"
      :status
      @update:model-value="go({ partition: place.partition, brokerId: $event })"
    />
    <SearchForm @search="search" />
    <UiButton
      v-for="{ label, icon, select } in recordFileItems(topic, { partition: place.partition, filter })"
      :key="label"
      :label
      :icon
      @click="select"
    />
  </div>
  <SearchResults
    v-if="filter"
    :key="JSON.stringify([place, searches])"
    :name
    :request="{
      topic: topic.name,
      brokerId: place.brokerId,
      ranges: status && [{ partition: status.partition }],
      filter,
    }"
    @close="search(undefined)"
  />
  <EmptyState v-else-if="!status && count > MAX_MERGED_PARTITIONS" :title="t.choosePartition">
    {{ t.tooManyPartitions(MAX_MERGED_PARTITIONS) }}
  </EmptyState>
  <RecordPages
    v-else
    :key="JSON.stringify(place)"
    :name
    :topic="topic.name"
    :place
    :partitions="status ? [status] : topic.partitions"
  />
</template>
