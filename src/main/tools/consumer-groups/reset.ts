import { resolveReset, type OffsetGoal } from '../../../shared/groups/reset.ts';
import { parseDurationMs } from '../../../shared/settings/consumer.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Admin } from '../../client/admin/admin.ts';
import { hasCode } from '../../client/errors.ts';
import {
  partitionName,
  without,
  type PartitionOffset,
  type TopicPartition,
} from '../../../shared/topic-partition.ts';
import type { Task } from '../../runtime/task.ts';
import { byName, namedPartitions, offsetsAt, withLeaders } from '../support/partitions.ts';
import { printable, readText } from '../support/text.ts';
import { atMostOne, exactlyOne, type Terminal } from '../support/tool.ts';
import { printColumns } from './columns.ts';
import { formatOffsetLine, parseOffsetLines, type OffsetLine } from './offsets-file.ts';
import type { GroupsOptions } from './options.ts';

export const SCENARIOS = [
  'toEarliest',
  'toLatest',
  'toCurrent',
  'toOffset',
  'shiftBy',
  'toDatetime',
  'byDuration',
  'fromFile',
] as const;

/** What a scenario asks for in one partition. */
type Goal = (partition: TopicPartition) => OffsetGoal;

/** Plans every group before it changes any, so that a refusal leaves them all as they were. */
export function* resetOffsets(
  admin: Admin,
  groupIds: readonly string[],
  options: GroupsOptions,
  terminal: Terminal,
): Task {
  exactlyOne(options, SCENARIOS);
  exactlyOne(options, ['topic', 'allTopics', 'fromFile']);
  if (!atMostOne(options, ['dryRun', 'execute']))
    terminal.warn('WARN: No action will be performed as the --execute option is missing.');

  const plans = new Map<string, PartitionOffset[]>();
  const file =
    options.fromFile === undefined
      ? undefined
      : parseOffsetLines(readText(terminal, options.fromFile), options.fromFile);
  for (const groupId of groupIds) {
    yield* checkInactive(admin, groupId);
    plans.set(groupId, yield* plan(admin, groupId, options, file, terminal));
  }
  if (options.execute)
    for (const [groupId, offsets] of plans)
      if (offsets.length > 0) yield* admin.alterGroupOffsets(groupId, offsets);

  const rows = [...plans].flatMap(([groupId, offsets]) => offsets.map((offset) => ({ ...offset, groupId })));
  if (options.export)
    for (const row of rows)
      terminal.print(formatOffsetLine(options.group?.length === 1 ? { ...row, groupId: undefined } : row));
  terminal.print('');
  if (options.export) return;
  printColumns(terminal, rows, [
    ['GROUP', 15, ({ groupId }) => groupId],
    ['TOPIC', 15, ({ topic }) => topic],
    ['PARTITION', 10, ({ partition }) => partition],
    ['NEW-OFFSET', 0, ({ offset }) => offset],
  ]);
}

/** A group that does not exist yet may be given offsets to start from. */
function* checkInactive(admin: Admin, groupId: string): Task {
  try {
    const { state } = yield* admin.describeGroup(groupId);
    if (state === 'Empty') return;
    throw new UserError(
      `Assignments can only be reset if the group '${printable(groupId)}' is inactive, but the current state is ${state}.`,
    );
  } catch (error) {
    if (!hasCode(error, 'GROUP_ID_NOT_FOUND')) throw error;
  }
}

function* plan(
  admin: Admin,
  groupId: string,
  options: GroupsOptions,
  file: readonly OffsetLine[] | undefined,
  terminal: Terminal,
): Task<PartitionOffset[]> {
  const committed = yield* admin.listGroupOffsets(groupId);
  const listed = file?.filter((line) => (line.groupId ?? groupId) === groupId);
  if (listed?.length === 0 && !options.allGroups)
    throw new UserError(`${options.fromFile} has no line for the group '${printable(groupId)}'.`);
  const partitions = [
    ...byName<TopicPartition>(
      listed ?? (options.topic ? yield* namedPartitions(admin, options.topic) : committed),
    ).values(),
  ];
  const [unreachable] = without(partitions, yield* withLeaders(admin, partitions));
  if (unreachable)
    throw new UserError(`The partition ${partitionName(unreachable)} does not exist or has no leader.`);

  const goalOf = yield* goalFor(admin, partitions, listed ?? [], options, terminal);
  const commits = byName(committed);
  const startOf = yield* offsetsAt(admin, partitions, 'earliest');
  const endOf = yield* offsetsAt(admin, partitions, 'latest');
  return partitions.map(({ topic, partition }) => {
    const at = { topic, partition };
    const { wanted, offset } = resolveReset(goalOf(at), {
      ...at,
      committed: commits.get(partitionName(at))?.offset ?? null,
      startOffset: startOf(at) ?? 0,
      endOffset: endOf(at) ?? 0,
    });
    if (offset !== wanted)
      terminal.warn(
        `Warning: the offset ${wanted} is outside the log of ${partitionName(at)}, so ${offset} is used.`,
      );
    return { ...at, offset };
  });
}

function* goalFor(
  admin: Admin,
  partitions: readonly TopicPartition[],
  listed: readonly PartitionOffset[],
  options: GroupsOptions,
  terminal: Terminal,
): Task<Goal> {
  const { toOffset, shiftBy } = options;
  if (options.toLatest) return () => 'latest';
  if (options.toEarliest) return () => 'earliest';
  if (options.toCurrent) return () => 'current';
  if (toOffset !== undefined) return () => ({ offset: toOffset });
  if (shiftBy !== undefined) return () => ({ shift: shiftBy });
  const timeMs = timeOf(options, terminal.environment.process.wallMs());
  const lines = byName(listed);
  const offsetOf =
    timeMs === undefined
      ? (partition: TopicPartition) => lines.get(partitionName(partition))?.offset
      : yield* offsetsAt(admin, partitions, timeMs);
  return (partition) => {
    const offset = offsetOf(partition);
    return offset === undefined ? 'latest' : { offset };
  };
}

function timeOf({ toDatetime, byDuration }: GroupsOptions, nowMs: number): number | undefined {
  if (toDatetime !== undefined) return parseDatetimeMs(toDatetime);
  if (byDuration === undefined) return undefined;
  const ageMs = parseDurationMs(byDuration);
  if (ageMs !== undefined) return Math.max(0, nowMs - ageMs);
  throw new UserError(`"${byDuration}" is not a duration. Write it as PnDTnHnMnS, such as PT15M.`);
}

const DATETIME = /^((\d{4}-\d\d-\d\d)T\d\d:\d\d:\d\d(?:\.\d{1,3})?)(?:Z|([+-]\d\d):?(\d\d)?)?$/;

function parseDatetimeMs(text: string): number {
  const [, local, day = '', hours = '+00', minutes = '00'] = DATETIME.exec(text) ?? [];
  const timeMs = Date.parse(`${local}${hours}:${minutes}`);
  // Date would take the 30th of February for a day in March.
  if (timeMs >= 0 && new Date(day).toISOString().startsWith(day)) return timeMs;
  throw new UserError(
    `"${text}" is not a time since 1970. Write it as in 2026-01-31T09:00:00.000, with a zone such as +08:00 unless it is UTC.`,
  );
}
