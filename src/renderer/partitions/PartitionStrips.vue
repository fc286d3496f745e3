<script setup lang="ts">
import { useElementSize } from '@vueuse/core';
import { computed, useTemplateRef } from 'vue';
import type { PartitionStatus } from '../../shared/cluster/status.ts';
import { openRecord } from '../records/open-record.ts';
import FailureNotice from '../workbench/FailureNotice.vue';
import { useWorld } from '../workbench/store.ts';
import GroupLanes from './GroupLanes.vue';
import { marksOf } from './marks.ts';
import OffsetCell from './OffsetCell.vue';
import OffsetStrip from './OffsetStrip.vue';
import ReplicaHeading from './ReplicaHeading.vue';
import { useStrips } from './use-strips.ts';
import { t } from './words.ts';

/** For another partition, mount it anew. */
const { topic, status, group, leaderOnly } = defineProps<{
  topic: string;
  status: PartitionStatus;
  /** Whose marks to show. */
  group?: string;
  leaderOnly?: boolean;
}>();

const world = useWorld();
const { width } = useElementSize(useTemplateRef('root'));

const marks = computed(() =>
  group === undefined ? undefined : marksOf(world.value, group, { topic, partition: status.partition }),
);
/** While there is no leader, the replica that knows the most stands in. */
const leaderId = computed(() =>
  status.leader >= 0
    ? status.leader
    : status.logs.find((log) => log.highWatermark === status.highWatermark)?.brokerId,
);
const { axis, rows, logs, unfolded } = useStrips(() => ({
  topic,
  status,
  brokerIds: status.replicas.filter((id) => !leaderOnly || id === leaderId.value),
  marks: marks.value,
  widthPx: width.value,
}));
const kinds = computed(() => new Set(rows.value.flatMap(({ cells }) => cells.map(({ kind }) => kind))));
</script>

<template>
  <div ref="root" class="stack strips" :class="{ bare: leaderOnly }">
    <FailureNotice v-if="logs.failure" :failure="logs.failure" />
    <template v-else-if="logs.value">
      <div
        v-for="{ brokerId, strip, cells } in rows"
        :key="brokerId"
        role="group"
        :aria-label="t.broker(brokerId)"
      >
        <ReplicaHeading v-if="!leaderOnly" :partition="status" :broker-id :log="strip" />
        <OffsetStrip
          v-if="strip"
          :strip
          :axis
          :cells
          @open="openRecord({ topic, partition: status.partition, offset: $event, brokerId })"
          @unfold="unfolded = $event"
        />
        <p v-else class="hint">{{ t.holdsNothing }}</p>
        <p v-if="typeof strip?.divergesAt === 'number'" class="toned remark" data-tone="bad">
          {{ t.diverged({ startOffset: strip.divergesAt, endOffset: strip.logEndOffset }) }}
        </p>
      </div>
      <div v-if="marks" role="group" :aria-label="`${t.group} ${marks.group}`">
        <p v-if="!leaderOnly" class="truncate">
          <span class="soft">{{ t.group }}</span> <strong>{{ marks.group }}</strong>
        </p>
        <GroupLanes :marks :axis />
      </div>
      <ul v-if="!leaderOnly" class="row wrap hint legend" :aria-label="t.legend">
        <template v-for="(meaning, kind) in t.kinds" :key="kind">
          <li v-if="kinds.has(kind) || kind === 'record' || kind === 'above'" class="row">
            <span class="swatch"><OffsetCell :kind /></span>{{ meaning }}
          </li>
        </template>
      </ul>
    </template>
  </div>
</template>

<style scoped>
.strips {
  gap: 8px;
}
.bare {
  gap: 0;
}
.remark {
  font-size: var(--size-small);
}
.legend {
  gap: 4px 16px;
}
.legend li {
  gap: 6px;
}
.swatch {
  width: 18px;
  height: 13px;
}
</style>
