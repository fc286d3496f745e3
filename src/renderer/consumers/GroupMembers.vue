<script setup lang="ts">
import { computed } from 'vue';
import type { GroupState, MemberStatus } from '../../shared/cluster/groups.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiPanel from '../ui/UiPanel.vue';
import type { GroupView } from './store.ts';

const { group } = defineProps<{ group: GroupView }>();

const MEANINGS: Record<GroupState, string> = {
  Empty: 'It has no members, and keeps its offsets.',
  PreparingRebalance: 'Waiting for every member to join again, or to time out.',
  CompletingRebalance: 'Waiting for its leader to deal out the partitions.',
  Assigning: 'The coordinator is dealing out the partitions.',
  Reconciling: 'Waiting for members to give up partitions that have moved.',
  Stable: 'Every member has its partitions.',
  Dead: 'It has been deleted.',
};

const ghosts = computed(() => group.consumers.map(({ ghost }) => ghost?.memberId));
const tone = computed(() => {
  const state = group.status?.state;
  if (state === 'Stable') return 'good';
  return state === 'Empty' || state === 'Dead' ? 'neutral' : 'warn';
});

function wordAssignment({ assignment }: MemberStatus): string {
  return [...Map.groupBy(assignment, ({ topic }) => topic)]
    .map(
      ([topic, held]) =>
        `${held.length === 1 ? 'Partition' : 'Partitions'} ${held.map(({ partition }) => partition).join(', ')} of ${topic}`,
    )
    .join(' · ');
}
</script>

<template>
  <UiPanel
    v-if="group.status"
    title="Group"
    :note="`Generation ${group.status.generation} · coordinator on broker ${group.status.coordinatorId}`"
    flush
  >
    <template #actions
      ><UiBadge :tone :title="MEANINGS[group.status.state]">{{ group.status.state }}</UiBadge></template
    >
    <p v-if="group.status.state !== 'Stable'" class="hint meaning">{{ MEANINGS[group.status.state] }}</p>
    <table v-if="group.status.members.length > 0" class="table fixed" aria-label="Members">
      <tbody>
        <tr v-for="member in group.status.members" :key="member.memberId">
          <th scope="row" :title="member.memberId">
            <span class="row">
              <span class="truncate">{{ member.clientId }}</span>
              <UiBadge v-if="ghosts.includes(member.memberId)" tone="bad">Dead, still a member</UiBadge>
              <UiBadge v-if="member.instanceId !== null">Static</UiBadge>
            </span>
          </th>
          <td class="truncate soft">{{ wordAssignment(member) || 'No partitions' }}</td>
        </tr>
      </tbody>
    </table>
  </UiPanel>
</template>

<style scoped>
.meaning {
  padding: 8px 12px;
}
.meaning + table {
  border-top: 1px solid var(--line);
}
</style>
