import type { RequestOf, ResponseDraftOf } from '../../../protocol/api.ts';
import { ErrorCode } from '../../../protocol/errors.ts';
import type { OffsetFetch } from '../../../protocol/messages/offset-fetch.ts';
import type { Task } from '../../../runtime/task.ts';
import type { RequestContext } from '../../requests/handler.ts';
import type { GroupShard } from '../shard.ts';
import { isOrphan } from './removal.ts';

export type OffsetQuery = RequestOf<typeof OffsetFetch>['groups'][number];
type FetchedOffsets = NonNullable<ResponseDraftOf<typeof OffsetFetch>['topics']>;

/** A stable read (KIP-447) sees every commit written before it, and waits for those to be replicated. */
export function* fetchOffsets(shard: GroupShard, query: OffsetQuery, stable: boolean): Task<FetchedOffsets> {
  const { groupId, memberId, memberEpoch } = query;
  const group = shard.group(groupId);
  if (group?.type === 'consumer' && (memberId !== null || memberEpoch >= 0))
    group.checkEpoch(group.member(memberId ?? ''), memberEpoch);

  const store = stable ? shard.latest : shard.committed;
  const wanted =
    query.topics ??
    [...Map.groupBy(shard.offsetsOf(groupId, store), ({ key }) => key.topic)].map(([name, commits]) => ({
      name,
      partitionIndexes: commits.map(({ key }) => key.partition),
    }));
  const topics = wanted.map(({ name, partitionIndexes }) => ({
    name,
    partitions: partitionIndexes.map((partitionIndex) => {
      const key = { groupId, topic: name, partition: partitionIndex };
      if (stable && store.offsets.isPending(key))
        return { partitionIndex, committedOffset: -1, errorCode: ErrorCode.UNSTABLE_OFFSET_COMMIT };
      const commit = store.offsets.get(key);
      if (!commit || isOrphan(commit, shard.host.metadata)) return { partitionIndex, committedOffset: -1 };
      const { offset, leaderEpoch, metadata } = commit.value;
      return { partitionIndex, committedOffset: offset, committedLeaderEpoch: leaderEpoch, metadata };
    }),
  }));
  return stable ? yield* shard.onceCommitted(topics) : topics;
}

/** A fetch names no group, so this is the ledger's only link between a member and the records that it reads. */
export function announceStarts(
  shard: GroupShard,
  groupId: string,
  topics: FetchedOffsets,
  { clientId, caller, connectionId }: RequestContext,
): void {
  const answers = new Map(
    topics.map(({ name, partitions }) => [
      name,
      new Map(partitions.map((each) => [each.partitionIndex, each])),
    ]),
  );
  for (const { assignment, ...member } of shard.group(groupId)?.summary().members ?? []) {
    if (member.clientId !== clientId) continue;
    const offsets = assignment.flatMap(({ topic, partition }) => {
      const answer = answers.get(topic)?.get(partition);
      return answer && !answer.errorCode ? { topic, partition, offset: answer.committedOffset } : [];
    });
    if (offsets.length === 0) continue;
    const source = { caller, nodeId: shard.host.id, connectionId };
    shard.announce({ type: 'offsets-fetched', member: { groupId, ...member }, ...source, offsets });
  }
}
