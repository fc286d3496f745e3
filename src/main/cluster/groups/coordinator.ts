import type { GroupStatus } from '../../../shared/cluster/groups.ts';
import { ErrorCode, KafkaError } from '../../protocol/errors.ts';
import type { Announcer } from '../coordination/announcements.ts';
import type { CoordinatorHost, LedPartition } from '../coordination/host.ts';
import { ShardedCoordinator } from '../coordination/sharded-coordinator.ts';
import { OFFSETS_TOPIC } from '../metadata/internal-topics.ts';
import { removeExpired, removeOrphans } from './offsets/removal.ts';
import { GroupShard, type AnyGroup } from './shard.ts';

export class GroupCoordinator extends ShardedCoordinator<GroupShard> {
  constructor(host: CoordinatorHost) {
    super(host, OFFSETS_TOPIC);
  }

  onTopicsDeleted(): void {
    this.activeShards().forEach(removeOrphans);
  }

  /** Refuses the empty id, which only old clients' commits and the administration of those may use. */
  shardForNamed(groupId: string): GroupShard {
    if (groupId === '') throw new KafkaError(ErrorCode.INVALID_GROUP_ID);
    return this.shardFor(groupId);
  }

  summaries(): GroupStatus[] {
    return this.activeShards().flatMap((shard) => shard.visibleGroups().map(statusOf));
  }

  protected createShard(log: LedPartition, announcer: Announcer): GroupShard {
    return new GroupShard(this.host, log, announcer);
  }

  protected startChores(): void {
    this.host.process.every(
      () => this.host.settings['offsets.retention.check.interval.ms'],
      () => {
        for (const shard of this.activeShards()) {
          removeOrphans(shard);
          shard.groups().forEach(removeExpired);
        }
      },
    );
  }
}

function statusOf(group: AnyGroup): GroupStatus {
  const { id: groupId, shard, type, state, protocolType, generation } = group;
  const offsets = shard.offsetsOf(groupId).map(({ key: { topic, partition }, value }) => ({
    topic,
    partition,
    offset: value.offset,
    commitTimeMs: value.commitTimestamp,
  }));
  const coordinatorId = shard.host.id;
  return { groupId, coordinatorId, type, state, protocolType, generation, ...group.summary(), offsets };
}
