import type { GroupStatus } from '../../../shared/cluster/groups.ts';
import type { GroupCommand, Reset, ResetGoal, ResetRow } from '../../../shared/groups/commands.ts';
import { resolveReset, type OffsetGoal } from '../../../shared/groups/reset.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Admin } from '../../client/admin/admin.ts';
import { comparePartitions, partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';
import type { Task } from '../../runtime/task.ts';
import { asOperator, describePartition, describeTopic } from '../operator/operator.ts';
import type { PartitionSource } from '../records/source.ts';
import type { ClientContext } from '../context.ts';

/** Reads the logs and sends nothing. The command commits this very plan. */
export function* planReset(
  { cluster, batches: source, clock }: ClientContext,
  reset: Reset,
): Task<ResetRow[]> {
  const { group, topic, to } = reset;
  const offsets = cluster.groups().find(({ groupId }) => groupId === group)?.offsets ?? [];
  const commits = new Map(offsets.map((commit) => [partitionName(commit), commit.offset]));
  if (topic === undefined && reset.partitions) throw new UserError('Name the topic of those partitions.');
  let partitions: TopicPartition[] = offsets;
  if (topic !== undefined) {
    const numbers = reset.partitions ?? Array(yield* source.partitionCount(topic)).keys();
    partitions = Array.from(new Set(numbers), (partition) => ({ topic, partition }));
  }
  if (partitions.length === 0) throw new UserError(`The group ${group} has no offsets. Choose a topic.`);

  const rows: ResetRow[] = [];
  const status = cluster.status();
  for (const { topic, partition } of partitions.toSorted(comparePartitions)) {
    const at = { topic, partition };
    if (describePartition(describeTopic({ status: () => status }, topic), partition).leader === -1)
      throw new UserError(`The partition ${partitionName(at)} has no leader.`);
    const log = yield* source.open(topic, partition);
    const facts = { ...at, committed: commits.get(partitionName(at)) ?? null, endOffset: log.endOffset };
    const goal = yield* goalIn(log, to, clock.wallMs());
    rows.push({ ...facts, ...resolveReset(goal, { ...facts, startOffset: log.startOffset }) });
  }
  return rows;
}

function* goalIn(log: PartitionSource, goal: ResetGoal, nowMs: number): Task<OffsetGoal> {
  if (typeof goal === 'string' || 'offset' in goal || 'shift' in goal) return goal;
  const offset = yield* log.offsetForTime('timeMs' in goal ? goal.timeMs : Math.max(0, nowMs - goal.agoMs));
  return offset === undefined || offset >= log.endOffset ? 'latest' : { offset };
}

/** The coordinator has the last word on whether the group is empty. */
export function* runGroupCommand(context: ClientContext, command: GroupCommand): Task {
  const { group: groupId } = command;
  const group = context.cluster.groups().find((each) => each.groupId === groupId);
  if (group) checkInactive(group);
  const rows = command.type === 'group.reset' ? yield* planReset(context, command) : undefined;
  yield* asOperator(context, (environment, settings) => {
    const admin = new Admin(environment, settings);
    return rows ? admin.alterGroupOffsets(groupId, rows) : admin.deleteGroup(groupId);
  });
}

function checkInactive({ groupId, members }: GroupStatus): void {
  if (members.length === 0) return;
  throw new UserError(
    `The group ${groupId} still has members. Stop them first; one that crashed stays until its session ends.`,
  );
}
