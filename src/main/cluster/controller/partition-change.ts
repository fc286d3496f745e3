import type { Election } from '../../../shared/events/cluster.ts';
import { NO_LEADER, type PartitionState } from '../../storage/metadata-records.ts';

export interface ElectionRules {
  /** As configured; the partition's replica count caps it. */
  readonly minInsyncReplicas: number;
  readonly tracksEligibleLeaders: boolean;
  readonly allowsUnclean: boolean;
  /** Unfenced, and not shutting down. */
  isActive(brokerId: number): boolean;
}

/** What is asked for. With nothing, a partition gets a leader if it lacks one and can have one. */
export interface PartitionChange extends Partial<
  Pick<PartitionState, 'isr' | 'elr' | 'replicas' | 'addingReplicas' | 'removingReplicas' | 'damagedReplicas'>
> {
  /** Replicas that may have lost records: they leave the ISR and the ELR. */
  readonly suspects?: readonly number[];
  readonly election?: 'preferred' | 'unclean';
  /** Starts a new leader epoch even if the leader stays. */
  readonly newEpoch?: boolean;
}

type Draft = { -readonly [Field in keyof PartitionState]: PartitionState[Field] };

export const without = (ids: readonly number[], others: readonly number[]): number[] =>
  ids.filter((id) => !others.includes(id));

/** The partition after a change, or undefined if it stays as it is. Log lengths play no part, as in Kafka. */
export function changePartition(
  before: PartitionState,
  change: PartitionChange,
  rules: ElectionRules,
): { state: PartitionState; election: Election | undefined } | undefined {
  const { suspects = [], election: asked, newEpoch = false, ...fields } = change;
  const draft: Draft = { ...before, ...fields };
  draft.isr = without(draft.isr, suspects);
  finishReassignment(draft);
  draft.damagedReplicas = draft.damagedReplicas.filter((id) => draft.replicas.includes(id));
  draft.elr = eligibleLeaders(before, draft, rules).filter((id) => !suspects.includes(id));

  const [leader, election] = elect(draft, asked, rules);
  draft.leader = leader;
  if (leader === NO_LEADER) {
    if (before.leader !== NO_LEADER) draft.lastKnownLeader = before.leader;
    // Before KIP-966 the last member stays listed, and leads again whatever became of its log.
    if (draft.isr.length === 0 && !rules.tracksEligibleLeaders) draft.isr = before.isr;
  } else {
    draft.lastKnownLeader = NO_LEADER;
    if (!draft.isr.includes(leader)) {
      draft.isr = [leader];
      draft.elr = election === 'eligible' ? without(draft.elr, [leader]) : [];
    }
  }

  const lostReplica = without(before.replicas, draft.replicas).length > 0;
  const fresh = election === 'last-known' || election === 'unclean';
  if (leader !== before.leader || lostReplica || fresh || newEpoch) draft.leaderEpoch++;
  if (JSON.stringify(draft) === JSON.stringify(before)) return undefined;
  draft.partitionEpoch++;
  return { state: draft, election: leader !== before.leader || fresh ? election : undefined };
}

function finishReassignment(draft: Draft): void {
  const { addingReplicas, removingReplicas } = draft;
  if (addingReplicas.length + removingReplicas.length === 0) return;
  const replicas = without(draft.replicas, removingReplicas);
  const isr = without(draft.isr, removingReplicas);
  // A lower replication factor must not leave the partition with less than a full ISR.
  const needed = removingReplicas.length > addingReplicas.length ? replicas : addingReplicas;
  if (isr.length === 0 || without(needed, isr).length > 0) return;
  Object.assign(draft, { replicas, isr, addingReplicas: [], removingReplicas: [] });
}

/** KIP-966: under min ISR the high watermark is frozen, so whoever leaves then holds all that is committed. */
function eligibleLeaders(before: PartitionState, draft: Draft, rules: ElectionRules): number[] {
  const minInsyncReplicas = Math.min(rules.minInsyncReplicas, draft.replicas.length);
  if (!rules.tracksEligibleLeaders || draft.isr.length >= minInsyncReplicas) return [];
  return draft.replicas.filter(
    (id) => !draft.isr.includes(id) && (draft.elr.includes(id) || before.isr.includes(id)),
  );
}

function elect(draft: Draft, asked: PartitionChange['election'], rules: ElectionRules): [number, Election] {
  const able = draft.replicas.filter((id) => rules.isActive(id) && !draft.damagedReplicas.includes(id));
  const safe = able.filter((id) => (draft.isr.length > 0 ? draft.isr : draft.elr).includes(id));
  const [first] = safe;
  if (first !== undefined) {
    if (draft.isr.length === 0) return [first, 'eligible'];
    if (asked === 'preferred' && first === draft.replicas[0]) return [first, 'preferred'];
    return [safe.includes(draft.leader) ? draft.leader : first, 'clean'];
  }
  const nothingSafer = rules.tracksEligibleLeaders && draft.isr.length + draft.elr.length === 0;
  if (nothingSafer && able.includes(draft.lastKnownLeader)) return [draft.lastKnownLeader, 'last-known'];
  const [anyone] = able;
  if (anyone !== undefined && (asked === 'unclean' || rules.allowsUnclean)) return [anyone, 'unclean'];
  return [NO_LEADER, 'none'];
}
