import { InvalidArgumentError, type Command } from 'commander';
import { UserError } from '../../shared/user-error.ts';
import type { Admin } from '../client/admin/admin.ts';
import type { GroupListing } from '../client/admin/groups.ts';
import { expected } from '../client/errors.ts';
import { CONSUMER_PROTOCOL_TYPE } from '../protocol/consumer-protocol.ts';
import type { Task } from '../runtime/task.ts';
import { wholeNumber } from './support/arguments.ts';
import { printable } from './support/text.ts';
import { printColumns } from './consumer-groups/columns.ts';
import { describeGroups } from './consumer-groups/describe.ts';
import type { GroupsOptions } from './consumer-groups/options.ts';
import { resetOffsets, SCENARIOS } from './consumer-groups/reset.ts';
import { connectAdmin, declareConnection } from './support/connection.ts';
import { namedPartitions } from './support/partitions.ts';
import { checkFlags, exactlyOne, repeated, required, type Terminal } from './support/tool.ts';

const STATES = [
  'Empty',
  'Stable',
  'PreparingRebalance',
  'CompletingRebalance',
  'Assigning',
  'Reconciling',
  'Dead',
];
const TYPES = ['Classic', 'Consumer'];

export function define(command: Command): void {
  declareConnection(command)
    .option('--list', 'list the consumer groups')
    .option('--describe', "show a group's offsets and lag")
    .option('--delete', 'delete groups that have no members')
    .option('--reset-offsets', 'move the offsets of groups that have no members')
    .option('--delete-offsets', "delete a group's offsets for some topics")
    .option('--group <id>', 'the group', repeated)
    .option('--all-groups', 'every consumer group')
    .option('--topic <topic>', 'a topic, or some of its partitions, as in orders:0,1', repeated)
    .option('--all-topics', 'every partition that the group has an offset for')
    .option('--offsets', 'describe the offsets, as by default')
    .option('--members', 'describe the members')
    .option('--state [states]', 'describe the state, or list the groups in these states')
    .option('--type [types]', 'list the groups of these types: classic, consumer')
    .option('--verbose', 'describe epochs and assignments too')
    .option('--dry-run', 'only show the new offsets, as by default')
    .option('--execute', 'set the new offsets')
    .option('--export', 'show the new offsets as CSV')
    .option('--to-earliest', 'reset to the start of the log')
    .option('--to-latest', 'reset to the end of the log')
    .option('--to-current', 'reset to the committed offset')
    .option('--to-offset <offset>', 'reset to this offset', wholeNumber)
    .option('--shift-by <count>', 'move by this many offsets; negative is back', signedNumber)
    .option('--to-datetime <time>', 'reset to this time, as in 2026-01-31T09:00:00.000; UTC unless it says')
    .option('--by-duration <duration>', 'reset to this long ago, as in PT15M')
    .option('--from-file <file>', 'reset to the offsets in a CSV file made by --export')
    .option('--timeout <ms>', 'how long each call may take', wholeNumber);
}

function signedNumber(text: string): number {
  if (!/^[+-]?\d+$/.test(text.trim())) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function* run(options: GroupsOptions, terminal: Terminal): Task {
  const action = exactlyOne(options, ['list', 'describe', 'delete', 'resetOffsets', 'deleteOffsets']);
  const resetOnly = [...SCENARIOS, 'allTopics', 'dryRun', 'execute', 'export'];
  checkFlags(options, action, {
    ...Object.fromEntries(resetOnly.map((flag) => [flag, ['resetOffsets']])),
    topic: ['resetOffsets', 'deleteOffsets'],
    allGroups: ['describe', 'delete', 'resetOffsets'],
    offsets: ['describe'],
    members: ['describe'],
    state: ['list', 'describe'],
    type: ['list'],
  });
  if (action !== 'list') exactlyOne(options, ['group', 'allGroups']);

  const admin = yield* connectAdmin(
    options,
    terminal,
    options.timeout ? { 'default.api.timeout.ms': String(options.timeout) } : {},
  );
  if (action === 'list') return list(yield* consumerGroups(admin), options, terminal);
  const groupIds = [
    ...new Set(options.group ?? (yield* consumerGroups(admin)).map(({ groupId }) => groupId)),
  ];
  if (action === 'describe') yield* describeGroups(admin, groupIds, options, terminal);
  else if (action === 'resetOffsets') yield* resetOffsets(admin, groupIds, options, terminal);
  else if (action === 'delete') yield* deleteGroups(admin, groupIds, terminal);
  else
    for (const groupId of groupIds)
      yield* deleteOffsets(admin, groupId, required(options.topic, '--topic'), terminal);
}

function* consumerGroups(admin: Admin): Task<GroupListing[]> {
  return (yield* admin.listGroups()).filter(
    ({ protocolType }) => protocolType === CONSUMER_PROTOCOL_TYPE || protocolType === '',
  );
}

function list(groups: readonly GroupListing[], { state, type }: GroupsOptions, terminal: Terminal): void {
  if (state === undefined && type === undefined)
    return groups.forEach(({ groupId }) => terminal.print(printable(groupId)));
  const [states, types] = [chosen(state, STATES), chosen(type, TYPES)];
  const rows = groups
    .map((group) => ({
      ...group,
      groupType: group.groupType.toLowerCase() === 'consumer' ? 'Consumer' : 'Classic',
    }))
    .filter(({ groupState, groupType }) => states.includes(groupState) && types.includes(groupType));
  printColumns(terminal, rows, [
    ['GROUP', 25, ({ groupId }) => groupId],
    type !== undefined && ['TYPE', 20, ({ groupType }) => groupType],
    state !== undefined && ['STATE', 20, ({ groupState }) => groupState],
  ]);
}

/** A flag with no value chooses all. */
function chosen(given: string | true | undefined, choices: readonly string[]): readonly string[] {
  if (typeof given !== 'string') return choices;
  return given.split(',').map((name) => {
    const choice = choices.find((known) => known.toLowerCase() === name.trim().toLowerCase());
    if (choice) return choice;
    throw new UserError(`"${name}" is not one of ${choices.join(', ')}.`);
  });
}

function* deleteGroups(admin: Admin, groupIds: readonly string[], terminal: Terminal): Task {
  const deleted: string[] = [];
  const refusals: string[] = [];
  for (const groupId of groupIds) {
    try {
      yield* admin.deleteGroup(groupId);
      deleted.push(`'${printable(groupId)}'`);
    } catch (error) {
      const { code, message } = expected(error);
      const reason =
        code === 'NON_EMPTY_GROUP'
          ? 'it still has members.'
          : code === 'GROUP_ID_NOT_FOUND'
            ? 'it does not exist.'
            : message;
      refusals.push(printable(`Group '${groupId}' could not be deleted: ${reason}`));
    }
  }
  if (refusals.length === 0)
    return terminal.print(`Deletion of requested consumer groups (${deleted.join(', ')}) was successful.`);
  if (deleted.length > 0)
    terminal.print(`These consumer groups were deleted successfully: ${deleted.join(', ')}`);
  throw new UserError(refusals.join(' '));
}

function* deleteOffsets(admin: Admin, groupId: string, topics: readonly string[], terminal: Terminal): Task {
  const partitions = yield* namedPartitions(admin, topics);
  yield* admin.deleteGroupOffsets(groupId, partitions);
  terminal.print(`Request succeeded for deleting offsets from group ${printable(groupId)}.\n`);
  printColumns(terminal, partitions, [
    ['TOPIC', 15, ({ topic }) => topic],
    ['PARTITION', 10, ({ partition }) => partition],
    ['STATUS', 15, () => 'Successful'],
  ]);
}
