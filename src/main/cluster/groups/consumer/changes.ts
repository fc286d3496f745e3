import { partitionKey, type PartitionKey } from '../../../../shared/topic-partition.ts';
import type { GroupRecord } from '../records.ts';
import { byTopicId, type Holdings } from './partitions.ts';
import { MEMBER_STATES, type Member, type Profile, type Progress } from './state.ts';

const withEpochs = (holdings: Holdings) =>
  byTopicId(holdings.keys()).map(({ topicId, partitions }) => ({
    topicId,
    partitions,
    assignmentEpochs: partitions.map((partition) => holdings.get(partitionKey(topicId, partition)) ?? 0),
  }));

/** Makes the records that change one KIP-848 group. */
export class Changes {
  readonly #groupId: string;

  constructor(groupId: string) {
    this.#groupId = groupId;
  }

  epoch(epoch: number, metadataHash: number): GroupRecord {
    return { type: 'groupEpoch', key: { groupId: this.#groupId }, value: { epoch, metadataHash } };
  }

  assignmentEpoch(assignmentEpoch: number, assignmentTimestamp: number): GroupRecord {
    const value = { assignmentEpoch, assignmentTimestamp };
    return { type: 'assignmentEpoch', key: { groupId: this.#groupId }, value };
  }

  profile(memberId: string, value: Profile): GroupRecord {
    return { type: 'memberProfile', key: { groupId: this.#groupId, memberId }, value };
  }

  target(memberId: string, keys: Iterable<PartitionKey>): GroupRecord {
    const value = { topicPartitions: byTopicId(keys) };
    return { type: 'memberTarget', key: { groupId: this.#groupId, memberId }, value };
  }

  progress(memberId: string, progress: Progress): GroupRecord {
    const value = {
      memberEpoch: progress.epoch,
      previousMemberEpoch: progress.previousEpoch,
      state: MEMBER_STATES.indexOf(progress.state),
      assignedPartitions: withEpochs(progress.assigned),
      partitionsPendingRevocation: withEpochs(progress.revoking),
    };
    return { type: 'memberProgress', key: { groupId: this.#groupId, memberId }, value };
  }

  wholeMember({ memberId, profile, progress }: Member, target: Iterable<PartitionKey>): GroupRecord[] {
    return [
      this.profile(memberId, profile),
      this.target(memberId, target),
      this.progress(memberId, progress),
    ];
  }

  memberTombstones({ memberId }: Member): GroupRecord[] {
    const key = { groupId: this.#groupId, memberId };
    return (['memberProgress', 'memberTarget', 'memberProfile'] as const).map((type) => ({
      type,
      key,
      value: null,
    }));
  }

  groupTombstones(members: readonly Member[]): GroupRecord[] {
    const key = { groupId: this.#groupId };
    return [
      ...members.flatMap((member) => this.memberTombstones(member)),
      { type: 'assignmentEpoch', key, value: null },
      { type: 'groupEpoch', key, value: null },
    ];
  }
}
