<script setup lang="ts">
import { computed } from 'vue';
import type { MemberStatus } from '../../shared/cluster/groups.ts';
import type { GroupView } from '../consumers/store.ts';
import UiBadge from '../ui/UiBadge.vue';
import UiPager from '../ui/UiPager.vue';
import UiPanel from '../ui/UiPanel.vue';
import { usePage } from '../ui/use-page.ts';
import { t } from './words.ts';

const { group } = defineProps<{ group: GroupView }>();

const page = usePage(() =>
  (group.status?.members ?? []).toSorted((a, b) =>
    a.clientId.localeCompare(b.clientId, 'en', { numeric: true }),
  ),
);
const ghosts = computed(() => group.consumers.map(({ ghost }) => ghost?.memberId));
const tone = computed(() => {
  const state = group.status?.state;
  if (state === 'Stable') return 'good';
  return state === 'Empty' || state === 'Dead' ? 'neutral' : 'warn';
});
const note = computed(() => {
  if (!group.status) return undefined;
  const { type, generation, assignor, coordinatorId } = group.status;
  const age = type === 'consumer' ? t.groupEpoch(generation) : t.generation(generation);
  return [generation >= 0 && age, assignor, t.coordinator(coordinatorId)].filter(Boolean).join(' · ');
});

function wordAssignment({ assignment }: MemberStatus): string {
  return Array.from(
    Map.groupBy(assignment, ({ topic }) => topic),
    ([topic, held]) =>
      t.partitionsOf(
        topic,
        held.map(({ partition }) => partition).sort((a, b) => a - b),
      ),
  ).join(' · ');
}
</script>

<template>
  <UiPanel v-if="group.status" :title="t.members" :note flush>
    <template #actions>
      <UiPager v-model="page.start" :total="page.total" />
      <UiBadge :tone :title="t.states[group.status.state]">{{ group.status.state }}</UiBadge>
    </template>
    <p v-if="group.status.state !== 'Stable'" class="hint meaning">{{ t.states[group.status.state] }}</p>
    <p v-else-if="group.status.idleMembers > 0" class="hint meaning">
      {{ t.idleMembers(group.status.idleMembers) }}
    </p>
    <table v-if="page.total > 0" class="table fixed" :aria-label="t.members">
      <tbody>
        <tr v-for="member in page.items" :key="member.memberId">
          <th scope="row" :title="member.memberId">
            <span class="row">
              <span class="truncate">{{ member.clientId || member.memberId }}</span>
              <UiBadge v-if="ghosts.includes(member.memberId)" tone="bad">{{ t.ghost }}</UiBadge>
              <UiBadge v-if="member.instanceId !== null" :title="member.instanceId">{{ t.static }}</UiBadge>
              <UiBadge v-if="group.status.idleMembers > 0 && member.assignment.length === 0" tone="warn">{{
                t.idle
              }}</UiBadge>
            </span>
          </th>
          <td class="soft assignment">
            {{ wordAssignment(member) || t.noPartitions }}
          </td>
        </tr>
      </tbody>
    </table>
  </UiPanel>
</template>

<style scoped>
.meaning {
  padding: 8px 12px;
}
td.assignment {
  padding-block: 6px;
  white-space: normal;
  overflow-wrap: anywhere;
}
.meaning + table {
  border-top: 1px solid var(--line);
}
</style>
