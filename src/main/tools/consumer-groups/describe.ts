import type { Admin } from '../../client/admin/admin.ts';
import type { GroupDescription, MemberDescription } from '../../client/admin/groups.ts';
import {
  byTopic,
  comparePartitions,
  partitionName,
  type TopicPartition,
} from '../../../shared/topic-partition.ts';
import type { Task } from '../../runtime/task.ts';
import { byName, offsetsAt, withLeaders } from '../support/partitions.ts';
import { printable } from '../support/text.ts';
import { atMostOne, type Terminal } from '../support/tool.ts';
import { printColumns, type Column } from './columns.ts';
import type { GroupsOptions } from './options.ts';

export function* describeGroups(
  admin: Admin,
  groupIds: readonly string[],
  options: GroupsOptions,
  terminal: Terminal,
): Task {
  const aspect = atMostOne(options, ['offsets', 'members', 'state']) ?? 'offsets';
  for (const groupId of groupIds) {
    const group = yield* admin.describeGroup(groupId);
    if (group.state === 'Empty')
      terminal.warn(`\nConsumer group '${printable(groupId)}' has no active members.`);
    else if (group.state !== 'Stable')
      terminal.warn(`\nWarning: Consumer group '${printable(groupId)}' is rebalancing.`);
    if (aspect === 'offsets') yield* printOffsets(admin, group, options.verbose, terminal);
    else if (aspect === 'members') printMembers(group, options.verbose, terminal);
    else printState(group, options.verbose, terminal);
  }
}

function* printOffsets(
  admin: Admin,
  { groupId, members }: GroupDescription,
  verbose: true | undefined,
  terminal: Terminal,
): Task {
  const committed = byName(yield* admin.listGroupOffsets(groupId));
  const owned = byName(
    members.flatMap((member) => member.assignment.map((partition) => ({ ...partition, member }))),
  );
  const partitions = [...byName<TopicPartition>([...committed.values(), ...owned.values()]).values()].sort(
    comparePartitions,
  );
  if (partitions.length === 0) return;
  const endOf = yield* offsetsAt(admin, yield* withLeaders(admin, partitions), 'latest');
  const rows = partitions.map((partition) => ({
    ...partition,
    commit: committed.get(partitionName(partition)),
    member: owned.get(partitionName(partition))?.member,
    end: endOf(partition),
  }));
  terminal.print('');
  printColumns(terminal, rows, [
    ['GROUP', 15, () => groupId],
    ['TOPIC', 15, ({ topic }) => topic],
    ['PARTITION', 10, ({ partition }) => partition],
    verbose && [
      'LEADER-EPOCH',
      15,
      ({ commit }) => (commit?.leaderEpoch === -1 ? undefined : commit?.leaderEpoch),
    ],
    ['CURRENT-OFFSET', 15, ({ commit }) => commit?.offset],
    ['LOG-END-OFFSET', 15, ({ end }) => end],
    ['LAG', 15, ({ commit, end }) => (commit && end !== undefined ? end - commit.offset : undefined)],
    ['CONSUMER-ID', 15, ({ member }) => member?.memberId],
    ['HOST', 15, ({ member }) => member?.clientHost],
    ['CLIENT-ID', 0, ({ member }) => member?.clientId],
  ]);
}

function printMembers(group: GroupDescription, verbose: true | undefined, terminal: Terminal): void {
  const details: Column<MemberDescription>[] = [
    ['CURRENT-EPOCH', 15, ({ epoch }) => epoch],
    ['CURRENT-ASSIGNMENT', 20, ({ assignment }) => spell(assignment)],
    ['TARGET-EPOCH', 15, () => group.assignmentEpoch],
    ['TARGET-ASSIGNMENT', 20, ({ targetAssignment = [] }) => spell(targetAssignment)],
  ];
  terminal.print('');
  printColumns(terminal, group.members, [
    ['GROUP', 15, () => group.groupId],
    ['CONSUMER-ID', 15, ({ memberId }) => memberId],
    group.members.some(({ instanceId }) => instanceId) && [
      'GROUP-INSTANCE-ID',
      17,
      ({ instanceId }) => instanceId,
    ],
    ['HOST', 15, ({ clientHost }) => clientHost],
    ['CLIENT-ID', 15, ({ clientId }) => clientId],
    ['#PARTITIONS', verbose ? 15 : 16, ({ assignment }) => assignment.length],
    ...(verbose ? details : []),
  ]);
}

function printState(group: GroupDescription, verbose: true | undefined, terminal: Terminal): void {
  terminal.print('');
  printColumns(
    terminal,
    [group],
    [
      ['GROUP', 15, ({ groupId }) => groupId],
      ['COORDINATOR (ID)', 25, ({ coordinator: { host, port, nodeId } }) => `${host}:${port}  (${nodeId})`],
      ['ASSIGNMENT-STRATEGY', 20, ({ assignor }) => assignor],
      ['STATE', 20, ({ state }) => state],
      verbose && ['GROUP-EPOCH', 15, ({ groupEpoch }) => groupEpoch],
      verbose && ['TARGET-ASSIGNMENT-EPOCH', 25, ({ assignmentEpoch }) => assignmentEpoch],
      ['#MEMBERS', 0, ({ members }) => members.length],
    ],
  );
}

function spell(partitions: readonly TopicPartition[]): string {
  return byTopic(partitions.toSorted(comparePartitions), ({ partition }) => partition)
    .map(({ name, partitions }) => `${name}:${partitions}`)
    .join(';');
}
