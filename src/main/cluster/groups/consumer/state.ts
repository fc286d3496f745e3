import { partitionKey, type PartitionKey } from '../../../../shared/topic-partition.ts';
import type { GroupState } from '../../../../shared/cluster/groups.ts';
import type { ConsumerGroupRecord, RecordValue } from '../records.ts';
import { toKeys, type Holdings } from './partitions.ts';

export type Profile = RecordValue<'memberProfile'>;

/** In the order of their ids. `unrevoked`: it must give partitions up. `unreleased`: others hold some of its own. */
export const MEMBER_STATES = ['stable', 'unrevoked', 'unreleased'] as const;

/** How far a member is on the way to its target assignment. */
export interface Progress {
  readonly epoch: number;
  readonly previousEpoch: number;
  readonly state: (typeof MEMBER_STATES)[number];
  readonly assigned: Holdings;
  readonly revoking: Holdings;
}

export interface Member {
  readonly memberId: string;
  readonly profile: Profile;
  readonly progress: Progress;
}

export function newMember(memberId: string): Member {
  return {
    memberId,
    profile: {
      instanceId: null,
      rackId: null,
      clientId: '',
      clientHost: '',
      subscribedTopicNames: [],
      subscribedTopicRegex: '',
      rebalanceTimeoutMs: -1,
      serverAssignor: null,
      classicMemberMetadata: null,
    },
    progress: { epoch: 0, previousEpoch: -1, state: 'stable', assigned: new Map(), revoking: new Map() },
  };
}

export const heldBy = ({ assigned, revoking }: Progress): PartitionKey[] => [
  ...assigned.keys(),
  ...revoking.keys(),
];

const NOTHING: ReadonlySet<PartitionKey> = new Set();

/** All that is stored of a KIP-848 group. Only records change it, and compaction may reorder their effects. */
export class ConsumerState {
  readonly type = 'consumer';
  readonly members = new Map<string, Member>();
  /** Rises whenever the group needs a new target assignment. */
  epoch = 1;
  metadataHash = 0;
  /** The group epoch that the target assignment was made for. */
  assignmentEpoch = 1;
  assignedAtMs = 0;
  readonly #targets = new Map<string, ReadonlySet<PartitionKey>>();
  readonly #staticMemberIds = new Map<string | null, string>();
  readonly #holders = new Map<PartitionKey, string>();

  get groupState(): GroupState {
    if (this.members.size === 0) return 'Empty';
    if (this.epoch > this.assignmentEpoch) return 'Assigning';
    return this.members.values().every((member) => this.isReconciled(member)) ? 'Stable' : 'Reconciling';
  }

  isReconciled({ progress }: Member): boolean {
    return progress.state === 'stable' && progress.epoch === this.assignmentEpoch;
  }

  targetOf(memberId: string): ReadonlySet<PartitionKey> {
    return this.#targets.get(memberId) ?? NOTHING;
  }

  staticMember(instanceId: string | null): Member | undefined {
    const memberId = this.#staticMemberIds.get(instanceId);
    return memberId === undefined ? undefined : this.members.get(memberId);
  }

  isHeldByAnother(key: PartitionKey, memberId: string): boolean {
    return (this.#holders.get(key) ?? memberId) !== memberId;
  }

  apply({ type, key, value }: ConsumerGroupRecord): void {
    switch (type) {
      case 'groupEpoch':
        this.epoch = value?.epoch ?? -1;
        this.metadataHash = value?.metadataHash ?? 0;
        break;
      case 'assignmentEpoch':
        this.assignmentEpoch = value?.assignmentEpoch ?? -1;
        this.assignedAtMs = value?.assignmentTimestamp ?? 0;
        break;
      case 'memberTarget':
        if (value) this.#targets.set(key.memberId, new Set(toKeys(value.topicPartitions)));
        else this.#targets.delete(key.memberId);
        break;
      case 'memberProfile':
        this.#setProfile(key.memberId, value);
        break;
      case 'memberProgress':
        this.#setProgress(key.memberId, value && progressFrom(value));
    }
  }

  #setProfile(memberId: string, profile: Profile | null): void {
    const member = this.members.get(memberId) ?? newMember(memberId);
    const { instanceId } = member.profile;
    if (this.#staticMemberIds.get(instanceId) === memberId) this.#staticMemberIds.delete(instanceId);
    if (!profile) return void this.members.delete(memberId);
    this.members.set(memberId, { ...member, profile });
    if (profile.instanceId !== null) this.#staticMemberIds.set(profile.instanceId, memberId);
  }

  #setProgress(memberId: string, progress: Progress | null): void {
    const member = this.members.get(memberId) ?? newMember(memberId);
    for (const key of heldBy(member.progress))
      if (this.#holders.get(key) === memberId) this.#holders.delete(key);
    if (!progress) return;
    this.members.set(memberId, { ...member, progress });
    for (const key of heldBy(progress)) this.#holders.set(key, memberId);
  }
}

function progressFrom(value: RecordValue<'memberProgress'>): Progress {
  const holdings = (topics: typeof value.assignedPartitions): Holdings =>
    new Map(
      topics.flatMap(({ topicId, partitions, assignmentEpochs }) =>
        partitions.map(
          (partition, at) => [partitionKey(topicId, partition), assignmentEpochs?.[at] ?? 0] as const,
        ),
      ),
    );
  return {
    epoch: value.memberEpoch,
    previousEpoch: value.previousMemberEpoch,
    state: MEMBER_STATES[value.state] ?? 'stable',
    assigned: holdings(value.assignedPartitions),
    revoking: holdings(value.partitionsPendingRevocation),
  };
}
