import type { GroupCheckpoint, MirrorOptions } from '../../../shared/mirror/mirror.ts';
import type { Task } from '../../runtime/task.ts';
import { ClientError, hasCode } from '../errors.ts';
import { partitionName, type PartitionOffset } from '../../../shared/topic-partition.ts';
import type { Flow } from './flow.ts';
import { attempt, type Side } from './side.ts';

/** The commits of each group in some topics. A group that cannot be read has its error instead. */
export function* commitsIn(
  { admin }: Side,
  topics: ReadonlySet<string>,
  isWanted: (group: string) => boolean = () => true,
): Task<Map<string, PartitionOffset[] | ClientError>> {
  const found = new Map<string, PartitionOffset[] | ClientError>();
  for (const { groupId } of yield* admin.listGroups()) {
    if (!isWanted(groupId)) continue;
    const offsets = yield* attempt(admin.listGroupOffsets(groupId));
    if (offsets instanceof ClientError) found.set(groupId, offsets);
    else if (offsets.some(({ topic }) => topics.has(topic)))
      found.set(
        groupId,
        offsets.filter(({ topic }) => topics.has(topic)),
      );
  }
  return found;
}

/** Says whether it could: the target refuses the commit for a group that has members. */
export function* commitIfIdle({ admin }: Side, group: string, offsets: PartitionOffset[]): Task<boolean> {
  const refusal = yield* attempt(admin.alterGroupOffsets(group, offsets));
  if (refusal && !hasCode(refusal, 'NON_EMPTY_GROUP')) throw refusal;
  return !refusal;
}

export function translate(
  group: string,
  commits: readonly PartitionOffset[],
  flows: ReadonlyMap<string, Flow>,
  { offsetLagMax }: MirrorOptions,
): GroupCheckpoint[] {
  return commits.flatMap(({ topic, partition, offset: sourceOffset }) => {
    const flow = flows.get(partitionName({ topic, partition }));
    const targetOffset = flow?.syncs.translate(sourceOffset, offsetLagMax);
    if (!flow || targetOffset === undefined) return [];
    const targetTopic = flow.target.topic;
    return { group, topic, targetTopic, partition, sourceOffset, targetOffset, state: 'translated' };
  });
}

/** Moves a group of the target up to its checkpoints. It is never moved back. */
export function* apply(
  target: Side,
  group: string,
  checkpoints: readonly GroupCheckpoint[],
): Task<GroupCheckpoint[]> {
  const commits = yield* target.admin.listGroupOffsets(group);
  const standing = new Map(commits.map((commit) => [partitionName(commit), commit.offset]));
  const lead = ({ targetTopic: topic, partition, targetOffset }: GroupCheckpoint): number =>
    (standing.get(partitionName({ topic, partition })) ?? -1) - targetOffset;
  const moves = checkpoints
    .filter((checkpoint) => lead(checkpoint) < 0)
    .map(({ targetTopic: topic, partition, targetOffset: offset }) => ({ topic, partition, offset }));
  const isIdle = moves.length === 0 || (yield* commitIfIdle(target, group, moves));
  return checkpoints.map((checkpoint) => ({
    ...checkpoint,
    state: lead(checkpoint) > 0 ? 'ahead' : lead(checkpoint) === 0 || isIdle ? 'committed' : 'active',
  }));
}
