import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import type { Announcer } from '../coordination/announcements.ts';
import type { Entry } from '../coordination/entry.ts';
import type { CoordinatorHost, LedPartition } from '../coordination/host.ts';
import { Shard } from '../coordination/shard.ts';
import { ClassicGroup } from './classic/group.ts';
import { ConsumerGroup } from './consumer/group.ts';
import { offsetEvents } from './offsets/events.ts';
import { isOrphan, removeOrphans } from './offsets/removal.ts';
import type { Commit } from './offsets/table.ts';
import { GROUP_RECORDS, type GroupRecord } from './records.ts';
import { GroupStore, type StoredGroup } from './store.ts';

export type AnyGroup = ClassicGroup | ConsumerGroup;

/** The groups and offsets of one partition of __consumer_offsets. */
export class GroupShard extends Shard<GroupRecord> {
  readonly latest = new GroupStore();
  readonly committed = new GroupStore();
  /** Each group of `latest` with what no record holds: its timers, waiting members and rebalance. */
  readonly #running = new Map<string, AnyGroup>();

  constructor(host: CoordinatorHost, log: LedPartition, announcer: Announcer) {
    super(host, log, announcer, GROUP_RECORDS);
  }

  group(groupId: string): AnyGroup | undefined {
    const stored = this.latest.groups.get(groupId);
    let group = this.#running.get(groupId);
    if (stored && !group) {
      this.#running.set(groupId, (group = this.#revive(groupId, stored)));
      group.resume();
    }
    return group;
  }

  groups(): AnyGroup[] {
    return [...this.latest.groups.keys()].flatMap((groupId) => this.group(groupId) ?? []);
  }

  /** For requests in which the want of a group has this error. */
  existingGroup(groupId: string, errorCode: number = ErrorCode.GROUP_ID_NOT_FOUND): AnyGroup {
    const group = this.group(groupId);
    if (!group) throw new KafkaError(errorCode, `Group ${groupId} not found.`);
    return group;
  }

  /** A group as reads may show it, and only for reading. A classic rebalance is in no record, so it is live. */
  visibleGroup(groupId: string): AnyGroup | undefined {
    const stored = this.committed.groups.get(groupId);
    const running = this.group(groupId);
    if (stored?.type === 'classic' && running?.type === 'classic') return running;
    return stored && this.#revive(groupId, stored);
  }

  visibleGroups(): AnyGroup[] {
    return [...this.committed.groups.keys()].flatMap((groupId) => this.visibleGroup(groupId) ?? []);
  }

  offsetsOf(groupId: string, store = this.committed): Commit[] {
    return store.offsets.ofGroup(groupId).filter((commit) => !isOrphan(commit, this.host.metadata));
  }

  override close(): void {
    for (const group of this.#running.values()) group.close(ErrorCode.NOT_COORDINATOR);
    super.close();
  }

  protected applyAppended(entry: Entry<GroupRecord>): void {
    this.latest.apply(entry);
    for (const { key } of entry.records) {
      const group = this.#running.get(key.groupId);
      if (!group || group.type === this.latest.groups.get(key.groupId)?.type) continue;
      // It was deleted, or has changed protocol.
      this.#running.delete(key.groupId);
      group.close(ErrorCode.REBALANCE_IN_PROGRESS);
    }
  }

  protected applyCommitted(entry: Entry<GroupRecord>, isNews: boolean): void {
    const changes = this.committed.apply(entry);
    if (isNews) for (const event of offsetEvents(entry, changes)) this.announce(event);
  }

  protected onLoaded(): void {
    for (const groupId of this.latest.groups.keys()) this.group(groupId);
    removeOrphans(this);
  }

  #revive(groupId: string, stored: StoredGroup): AnyGroup {
    return stored.type === 'classic'
      ? new ClassicGroup(this, groupId, stored.snapshot)
      : new ConsumerGroup(this, groupId, stored);
  }
}
