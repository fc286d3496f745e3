import type { GroupState } from '../../../../shared/cluster/groups.ts';
import type { LeaveReason, RebalanceTrigger } from '../../../../shared/events/coordinator.ts';
import { wordTrigger } from '../../../../shared/groups/trigger-words.ts';
import { flatten, partitionKey, type PartitionKey } from '../../../../shared/topic-partition.ts';
import { CONSUMER_PROTOCOL_TYPE } from '../../../protocol/consumer-protocol.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { tryStep } from '../../coordination/errors.ts';
import { departureOf, Group, type Committer, type MemberIdentity } from '../group.ts';
import type { GroupRecord } from '../records.ts';
import type { GroupShard } from '../shard.ts';
import { Changes } from './changes.ts';
import { downgradeIfAllClassic } from './migration.ts';
import { byTopicId } from './partitions.ts';
import { heldBy, type ConsumerState, type Member, type Profile } from './state.ts';
import { Subscriptions } from './subscriptions.ts';
import { preferredAssignor } from './target.ts';

const FIRST_COMMIT_VERSION_WITH_MEMBER_EPOCH = 9;
const RETRY_MS = 500;

/** What a member must do in time: heartbeat, give partitions up or, if it is a classic one, rejoin and sync. */
const DUTIES = ['session', 'revoke', 'join', 'sync'] as const;
type Duty = (typeof DUTIES)[number];

export const refOf = ({ memberId, profile: { instanceId, clientId } }: Member) => ({
  memberId,
  instanceId,
  clientId,
});
export const isClassic = ({ profile }: Member): boolean => profile.classicMemberMetadata !== null;

/** A group that the coordinator assigns, and whose members each move on at their own pace (KIP-848). */
export class ConsumerGroup extends Group {
  readonly type = 'consumer';
  readonly protocolType = CONSUMER_PROTOCOL_TYPE;
  readonly stored: ConsumerState;
  readonly changes: Changes;
  readonly subscriptions: Subscriptions;
  /** The broker's metadata offset when the subscribed topics were last looked at. */
  metadataOffset = NaN;

  constructor(shard: GroupShard, id: string, stored: ConsumerState) {
    super(shard, id);
    this.stored = stored;
    this.changes = new Changes(id);
    this.subscriptions = new Subscriptions(shard.host.metadata);
  }

  get state(): GroupState {
    return this.stored.groupState;
  }

  get generation(): number {
    return this.stored.epoch;
  }

  members(): Member[] {
    return [...this.stored.members.values()];
  }

  profiles(except: readonly Member[] = []): Profile[] {
    const excluded = new Set(except.map(({ memberId }) => memberId));
    return this.members().flatMap(({ memberId, profile }) => (excluded.has(memberId) ? [] : [profile]));
  }

  member(memberId: string): Member {
    const member = this.stored.members.get(memberId);
    if (member) return member;
    throw new KafkaError(
      ErrorCode.UNKNOWN_MEMBER_ID,
      `Member ${memberId} is not a member of group ${this.id}.`,
    );
  }

  identify({ memberId, instanceId }: MemberIdentity): Member {
    if (instanceId === null) return this.member(memberId);
    const member = this.stored.staticMember(instanceId);
    if (!member) throw new KafkaError(ErrorCode.UNKNOWN_MEMBER_ID, `Instance id ${instanceId} is unknown.`);
    if (member.memberId === memberId) return member;
    throw new KafkaError(
      ErrorCode.FENCED_INSTANCE_ID,
      `Member ${member.memberId} has instance id ${instanceId} now.`,
    );
  }

  /** Takes one step, as one batch. Each step leaves a state that the next coordinator can go on from. */
  write(records: readonly GroupRecord[], cause: string | RebalanceTrigger): void {
    if (records.length === 0) return;
    const previousState = this.state;
    this.shard.write(records);
    const { state } = this;
    for (const record of records) {
      if (record.type === 'groupEpoch' && typeof cause !== 'string' && state !== 'Empty')
        this.announceTrigger(cause, 'consumer');
      if (record.type === 'memberProgress' && record.value)
        this.#announceProgress(this.member(record.key.memberId));
    }
    if (state !== previousState)
      this.announceState(previousState, state, typeof cause === 'string' ? cause : wordTrigger('en', cause));
  }

  resume(): void {
    for (const member of this.members()) {
      this.keepAlive(member);
      if (member.progress.state === 'unrevoked') this.expect(member, 'revoke');
    }
  }

  keepAlive(member: Member): void {
    const ownTimeoutMs = member.profile.classicMemberMetadata?.sessionTimeoutMs;
    const timeoutMs = ownTimeoutMs ?? this.shard.host.settings['group.consumer.session.timeout.ms'];
    this.#expelAfter(timeoutMs, member.memberId, 'session');
  }

  /** Gives the member its rebalance timeout for a duty, counted from when it was first asked. */
  expect({ memberId, profile }: Member, duty: Duty): void {
    if (!this.deadlines.has(`${duty}/${memberId}`))
      this.#expelAfter(profile.rebalanceTimeoutMs, memberId, duty);
  }

  excuse({ memberId }: Member, duties: readonly Duty[] = DUTIES): void {
    for (const duty of duties) this.deadlines.cancel(`${duty}/${memberId}`);
  }

  expel(members: readonly Member[], reason: LeaveReason): void {
    if (members.length === 0) return;
    const { changes } = this;
    const epoch = this.stored.epoch + 1;
    const remaining = this.profiles(members);
    const records = members.flatMap((member) => changes.memberTombstones(member));
    records.push(changes.epoch(epoch, this.subscriptions.hashOf(remaining)));
    if (remaining.length === 0) records.push(changes.assignmentEpoch(epoch, 0));
    const cause = departureOf(members.map(refOf), reason);
    this.write(records, cause);
    for (const member of members) {
      this.excuse(member);
      this.announceDeparture(refOf(member), reason, member.profile.rebalanceTimeoutMs);
    }
    // The generation goes on from the epoch that the members were last told of.
    downgradeIfAllClassic(this, epoch - 1, cause);
  }

  checkEpoch(member: Member, epoch: number): void {
    if (epoch !== member.progress.epoch) throw staleEpoch(member, false);
  }

  admitCommit({ memberId, instanceId, generation: epoch, transactional, version }: Committer) {
    if (transactional && epoch === -1 && memberId === '' && instanceId === null) return undefined;
    const member = this.member(memberId);
    if (!transactional && !isClassic(member) && version < FIRST_COMMIT_VERSION_WITH_MEMBER_EPOCH)
      throw new KafkaError(ErrorCode.UNSUPPORTED_VERSION);
    const { progress } = member;
    if (epoch === progress.epoch) return undefined;
    if (epoch > progress.epoch) throw staleEpoch(member, transactional);
    // An older epoch will do for a partition that the member has held ever since (KIP-1251).
    return (topicId: string, partition: number): void => {
      const key = partitionKey(topicId, partition);
      const heldSince = progress.assigned.get(key) ?? progress.revoking.get(key) ?? Infinity;
      if (epoch < heldSince) throw staleEpoch(member, transactional);
    };
  }

  subscription(): (topic: string) => boolean {
    const names = new Set(this.subscriptions.topicsOfAll(this.profiles()).map(({ name }) => name));
    return (topic) => names.has(topic);
  }

  idleSinceMs(commitTimeMs: number): number {
    return commitTimeMs;
  }

  tombstones(): GroupRecord[] {
    return this.changes.groupTombstones(this.members());
  }

  /** Leaves out the topics that have been deleted. */
  named(keys: Iterable<PartitionKey>) {
    return byTopicId(keys).flatMap(({ topicId, partitions }) => {
      const topic = this.shard.host.metadata.topicsById.get(topicId)?.name;
      return topic === undefined ? [] : [{ topicId, topic, partitions }];
    });
  }

  summary() {
    const members = this.members().map((member) => ({
      ...refOf(member),
      assignment: flatten(this.named(heldBy(member.progress))),
    }));
    return { assignor: preferredAssignor(this), members };
  }

  /** A member stops reading a partition when it is told to give it up, and all when it goes away. */
  #announceProgress(member: Member): void {
    const { epoch, assigned } = member.progress;
    const partitions = epoch < 0 ? [] : flatten(this.named(assigned.keys()));
    this.announceHoldings(refOf(member), { step: 'assigned', partitions, protocol: 'consumer' });
  }

  #expelAfter(delayMs: number, memberId: string, duty: Duty): void {
    this.deadlines.set(`${duty}/${memberId}`, delayMs, () => {
      const member = this.member(memberId);
      const errorCode = tryStep(() =>
        this.expel([member], duty === 'session' ? 'session-timeout' : 'rebalance-timeout'),
      );
      if (errorCode !== ErrorCode.NONE) this.#expelAfter(RETRY_MS, memberId, duty);
    });
  }
}

/** Classic members and transactional producers know an epoch only as a generation. */
function staleEpoch(member: Member, transactional: boolean): KafkaError {
  return new KafkaError(
    transactional || isClassic(member) ? ErrorCode.ILLEGAL_GENERATION : ErrorCode.STALE_MEMBER_EPOCH,
  );
}
