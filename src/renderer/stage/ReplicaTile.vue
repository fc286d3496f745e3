<script setup lang="ts">
import { Copy, Crown, Import, LogOut, PowerOff, TriangleAlert } from '@lucide/vue';
import { computed, type Component } from 'vue';
import { partitionName } from '../../shared/topic-partition.ts';
import type { HeldReplica } from '../cluster/holdings.ts';
import { hrefOf } from '../shell/route.ts';
import { formatCount } from '../ui/format.ts';
import type { Tone } from '../ui/tone.ts';
import OffsetCells from './OffsetCells.vue';
import { cellsOf, roleOf, type Role } from './replica-role.ts';
import { useStage } from './store.ts';
import { t } from './words.ts';

const LOOKS: Record<Role, { tone: Tone; icon: Component }> = {
  leader: { tone: 'accent', icon: Crown },
  deposed: { tone: 'warn', icon: TriangleAlert },
  damaged: { tone: 'bad', icon: TriangleAlert },
  follower: { tone: 'neutral', icon: Copy },
  offline: { tone: 'neutral', icon: PowerOff },
  arriving: { tone: 'cold', icon: Import },
  leaving: { tone: 'neutral', icon: LogOut },
};

const { topic, brokerId, replica } = defineProps<{ topic: string; brokerId: number; replica: HeldReplica }>();

const stage = useStage();
const name = computed(() => partitionName({ topic, partition: replica.partition.partition }));
const role = computed(() => roleOf(replica, brokerId));
const epoch = computed(() =>
  replica.log && replica.log.leaderEpoch >= 0 ? String(replica.log.leaderEpoch) : '–',
);
const standing = computed(() => {
  if (replica.inSync) return undefined;
  return replica.partition.elr.includes(brokerId)
    ? { text: 'ELR', hint: t.eligibleHint }
    : { text: t.out, hint: t.outHint };
});
const facts = computed(() =>
  [
    t.replicaFacts(
      epoch.value,
      formatCount(replica.log?.logEndOffset),
      formatCount(replica.log?.highWatermark),
    ),
    standing.value?.hint,
    role.value === 'deposed' && t.deposedHint,
  ]
    .filter(Boolean)
    .join('\n'),
);

/** Replicas differ in their last digits, so those are what a long offset keeps. */
function lastDigits(offset: number | undefined, length: number): string {
  const text = formatCount(offset);
  return text.length > length ? `…${text.slice(1 - length).replace(/^,/, '')}` : text;
}
</script>

<template>
  <div
    class="replica"
    role="group"
    :class="[role, stage.plan.size, { pointed: stage.pointedAt === name, out: standing }]"
    :data-tone="LOOKS[role].tone"
    :aria-label="`${name} ${t.roles[role]}`"
    :aria-description="facts"
    :title="`${name} · ${t.roles[role]}\n${facts}`"
    @pointerenter="stage.pointedAt = name"
    @pointerleave="stage.pointedAt = undefined"
  >
    <span class="line">
      <component :is="LOOKS[role].icon" v-if="stage.plan.size === 'compact'" class="toned" />
      <a class="name" :href="hrefOf('topics', topic, 'partitions', replica.partition.partition)"
        ><span class="truncate">{{ topic }}</span
        >-{{ replica.partition.partition }}</a
      >
      <span v-if="standing && stage.plan.size === 'compact'" class="toned standing" data-tone="warn">{{
        standing.text
      }}</span>
    </span>
    <template v-if="stage.plan.size === 'full'">
      <span class="line">
        <span class="line toned role"
          ><Crown v-if="role === 'leader' || role === 'deposed'" />{{ t.roles[role] }}</span
        >
        <span class="faint">e{{ epoch }}</span>
      </span>
      <span class="line"
        ><span class="faint">{{ t.end }}</span
        >{{ lastDigits(replica.log?.logEndOffset, 7) }}</span
      >
      <span class="line"
        ><span class="faint">{{ t.highWatermark }}</span
        >{{ lastDigits(replica.log?.highWatermark, 7) }}</span
      >
      <span class="line foot">
        <span v-if="standing" class="toned standing" data-tone="warn">{{ standing.text }}</span>
        <OffsetCells :cells="cellsOf(replica)" class="grow" />
      </span>
    </template>
    <span v-else class="line">
      <span class="faint">e{{ epoch }}</span>
      <span
        >{{ lastDigits(replica.log?.logEndOffset, 5) }} <span class="faint">/</span>
        {{ lastDigits(replica.log?.highWatermark, 5) }}</span
      >
    </span>
  </div>
</template>

<style scoped>
.replica {
  position: relative;
  border: 1px solid var(--line);
  white-space: nowrap;
}
.leader,
.deposed,
.damaged {
  border-color: var(--tone-line);
  background: var(--tone-wash);
}
.offline {
  color: var(--text-faint);
}
.out {
  border-style: dashed;
  border-color: var(--line-strong);
}
.replica.pointed {
  border-color: var(--accent);
}
.line {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 3px;
}
.name {
  display: flex;
  flex: 1;
  min-width: 0;
  font-weight: 600;
}
.name::after {
  position: absolute;
  inset: 0;
  content: '';
}
.role,
.standing {
  font-weight: 500;
}
.foot {
  height: 12px;
  font-size: 10px;
}
.lucide {
  width: 11px;
  height: 11px;
}
</style>
