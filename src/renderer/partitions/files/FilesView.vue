<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import type { TopicStatus } from '../../../shared/cluster/status.ts';
import type { OffsetWalk } from '../../../shared/log-files.ts';
import type { Outcome } from '../../../shared/outcome.ts';
import JumpField from '../../records/JumpField.vue';
import { parseOffset } from '../../records/parse.ts';
import { t as recordWords } from '../../records/words.ts';
import FailureNotice from '../../workbench/FailureNotice.vue';
import { useWorkbench } from '../../workbench/store.ts';
import PartitionPicker from '../PartitionPicker.vue';
import ReplicaPicker from '../ReplicaPicker.vue';
import { usePlace } from '../use-place.ts';
import ReplicaFiles from './ReplicaFiles.vue';
import WalkPanel from './WalkPanel.vue';
import { t } from './words.ts';

const { topic } = defineProps<{ topic: TopicStatus }>();

const workbench = useWorkbench();
const { place, go } = usePlace(() => topic, 'files');
const replica = computed(() => ({
  topic: topic.name,
  partition: place.value.partition ?? 0,
  brokerId: place.value.brokerId,
}));
const status = computed(() => topic.partitions[replica.value.partition]);

/** Asked for once, so that the steps stay the same while the log grows. */
const outcome = shallowRef<Outcome<OffsetWalk>>();
const walk = computed(() => (outcome.value?.ok ? outcome.value.value : undefined));
watch(
  place,
  async (asked) => {
    outcome.value = undefined;
    if (asked.offset === undefined) return;
    const answer = await workbench.ask('walkToOffset', { ...replica.value, offset: asked.offset });
    if (asked === place.value) outcome.value = answer;
  },
  { immediate: true },
);
</script>

<template>
  <template v-if="status">
    <div class="row wrap">
      <PartitionPicker
        :model-value="replica.partition"
        :count="topic.partitions.length"
        @update:model-value="go({ partition: $event })"
      />
      <ReplicaPicker
        :model-value="replica.brokerId"
        :status
        @update:model-value="go({ ...replica, brokerId: $event })"
      />
      <JumpField
        class="push"
        :label="t.find"
        :advice="recordWords.badOffset"
        :parse="parseOffset"
        @jump="go({ ...replica, offset: $event })"
      />
    </div>
    <FailureNotice v-if="outcome?.ok === false" :failure="outcome.failure" />
    <WalkPanel v-if="walk" :walk @close="go(replica)" />
    <ReplicaFiles :key="JSON.stringify([replica, walk?.offset])" :replica :status :walk />
  </template>
</template>
