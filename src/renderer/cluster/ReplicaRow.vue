<script setup lang="ts">
import { Check, Crown } from '@lucide/vue';
import { computed } from 'vue';
import { formatCount } from '../ui/format.ts';
import UiBadge from '../ui/UiBadge.vue';
import type { HeldReplica } from './holdings.ts';
import { useCluster } from './store.ts';

const { topic, brokerId, replica } = defineProps<{ topic: string; brokerId: number; replica: HeldReplica }>();

const cluster = useCluster();
const name = computed(() => `${topic}-${replica.partition.partition}`);
const role = computed(() => {
  const { partition, log } = replica;
  if (log?.damage) return { text: 'Damaged', tone: 'bad', meaning: log.damage };
  if (log?.role === 'leader') {
    return partition.leader === brokerId
      ? { text: 'Leader', tone: 'accent', icon: Crown }
      : { text: 'Deposed', tone: 'warn', icon: Crown, meaning: 'It still believes that it leads.' };
  }
  if (log?.role !== 'follower') return { text: 'Offline' };
  if (partition.addingReplicas.includes(brokerId)) return { text: 'Arriving', tone: 'cold' };
  return { text: partition.removingReplicas.includes(brokerId) ? 'Leaving' : 'Follower' };
});
</script>

<template>
  <tr
    :class="{ pointed: cluster.pointedAt === name, offline: role.text === 'Offline' }"
    @pointerenter="cluster.pointedAt = name"
    @pointerleave="cluster.pointedAt = undefined"
  >
    <th scope="row" :aria-label="`${name} ${role.text}`">
      <span class="row" :title="role.meaning">
        <span class="partition">{{ replica.partition.partition }}</span>
        <span class="row role" :class="role.tone ? 'toned' : 'soft'" :data-tone="role.tone">
          {{ role.text }}<component :is="role.icon" v-if="role.icon" />
        </span>
      </span>
    </th>
    <td>{{ replica.log && replica.log.leaderEpoch >= 0 ? replica.log.leaderEpoch : '–' }}</td>
    <td>{{ formatCount(replica.log?.logEndOffset) }}</td>
    <td>{{ formatCount(replica.log?.highWatermark) }}</td>
    <td>
      <Check
        v-if="replica.inSync"
        class="toned tick"
        data-tone="good"
        role="img"
        aria-label="In"
        :aria-hidden="false"
      />
      <UiBadge
        v-else-if="replica.partition.elr.includes(brokerId)"
        tone="warn"
        title="Out of the ISR, but eligible to lead (KIP-966)"
      >
        ELR
      </UiBadge>
      <UiBadge v-else tone="warn">Out</UiBadge>
    </td>
  </tr>
</template>

<style scoped>
.pointed {
  background: var(--hover);
}
.offline td {
  color: var(--text-faint);
}
.partition {
  min-width: 14px;
  margin-left: 18px;
}
.role {
  gap: 4px;
}
.role.toned {
  font-weight: 500;
}
.role .lucide {
  width: 11px;
}
.tick {
  vertical-align: middle;
}
</style>
