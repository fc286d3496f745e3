import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { repositoryText } from '../labs/support.ts';

/** The start of a row of docs/limits.md, and the constant that enforces it. */
const CONSTANTS = {
  'List elements': 'main/protocol/schema/read MAX_ELEMENTS',
  'A response': 'main/protocol/wire/envelope MAX_RESPONSE_BYTES',
  'A batch, inflated': 'main/protocol/records/compression MAX_INFLATED_BYTES',
  'Inflation for': 'main/cluster/requests/records/inflation-pace BYTES_PER_EVENT',
  'Records named': 'main/protocol/records/validate MAX_RECORD_ERRORS',
  'A pattern': 'main/cluster/coordination/pattern MAX_PROGRAM_SIZE',
  'A client or': 'main/cluster/groups/classic/join MAX_NAME_IN_MEMBER_ID',
  'Topics that': 'main/cluster/broker/topic-creator MAX_IN_FLIGHT',
  Brokers: 'shared/cluster/spec MAX_BROKERS',
  'Partitions of a topic': 'shared/cluster/admin-commands MAX_PARTITIONS',
  "A cluster's": 'shared/cluster/spec MAX_NAME_LENGTH',
  'A link': 'shared/faults/kinds MAX_DELAY_MS',
  'A stream': 'shared/actors/producer MAX_RECORDS_PER_SECOND',
  "A stream's key": 'main/world/producers/template MAX_PAD_BYTES',
  Interceptors: 'shared/actors/producer MAX_INTERCEPTORS',
  'Saved functions': 'main/world/producers/saved-functions MAX_FUNCTIONS',
  'Sample keys': 'shared/api/producers MAX_SAMPLE_KEYS',
  'Terminal tabs': 'shared/terminal MAX_TABS',
  'A terminal line': 'shared/terminal MAX_LINE_LENGTH',
  'Commands in': 'main/tools/line/run-line MAX_COMMANDS',
  'A question': 'main/web/web-host MAX_QUESTION_BYTES',
  'Turns inside': 'main/sandbox/interpreter TURNS_PER_CALL',
  'Memory, for': 'main/sandbox/interpreter MEMORY_PAGES',
  Stack: 'main/sandbox/interpreter STACK_BYTES',
  'Answers for': 'main/sandbox/user-function MAX_ANSWERS_MIB',
  'Partitions merged': 'shared/api/records MAX_MERGED_PARTITIONS',
  'Reading for': 'main/world/records/pages PAGE_BYTES',
  'A key, value': 'main/world/records/queries PREVIEW_BYTES',
  'The same, when': 'main/world/records/queries WHOLE_BYTES',
  'Records between': 'main/storage/log/inspection MAX_SEEK_BYTES',
  'A line of': 'main/record-files/text MAX_LINE_MIB',
  'Files in': 'main/snapshot/manifest MAX_FILES',
  "A snapshot's": 'main/snapshot/manifest MAX_JSON_BYTES',
  'A lab file': 'shared/labs/lab MAX_LAB_LENGTH',
  'Values in': 'main/labs/file/yaml MAX_VALUES',
  Nesting: 'main/labs/file/yaml MAX_DEPTH',
  'Steps  ': 'main/labs/file/schema MAX_STEPS',
  Actions: 'main/labs/file/schema MAX_ACTIONS',
  'A text': 'main/labs/file/label MAX_TEXT_LENGTH',
  'A measure': 'main/labs/measures/measure MAX_LENGTH',
  'Values that': 'main/labs/measures/fuel UNITS_OF_A_MEASURE',
  'Records or rows': 'main/labs/measures/vocabulary MAX_LISTED',
  'Topics in': 'shared/labs/setup MAX_TOPICS',
  'Partitions of a lab': 'main/labs/limits MAX_PARTITIONS',
  'Producers and': 'main/labs/limits MAX_ACTORS',
  "A lab's stream": 'main/labs/limits MAX_RECORDS_PER_SECOND',
  'A run, in': 'main/labs/limits MAX_RUN_MS',
  'Events in': 'main/labs/limits MAX_TICKS',
  'Written in': 'main/labs/limits MAX_WRITTEN_MIB',
  'Work for': 'main/workbench/labs/slices MAX_BUSY_MS',
  'Memory that': 'main/workbench/labs/slices MAX_GROWTH_MIB',
  "A challenge's": 'main/labs/challenge/attempt MAX_PREPARING_SECONDS',
  'A challenge,': 'main/labs/challenge/attempt MAX_RUNNING_MINUTES',
  'Open files': 'main/runtime/node-file-system OPEN_FILES',
  'Batches in': 'main/storage/log/tail-cache BUDGET_BYTES',
  'Keys in': 'main/storage/log/key-map MAX_KEYS',
  'Records that wait': 'main/world/consumers/application MAX_QUEUED',
  'Keys that upserts': 'main/world/consumers/sink MAX_KEYS',
  'Matches of': 'renderer/records/use-search MATCHES_AT_A_TIME',
  'One such program': 'main/labs/file/schema MAX_PROGRAM_LENGTH',
  'Depth of': 'main/labs/measures/fuel MAX_DEPTH',
  'Runs of': 'main/workbench/labs/runs MAX_RUNS',
  'Events of one': 'main/labs/event-log MAX_KEPT_OF_A_TYPE',
  'Graded fixes': 'shared/labs/progress MAX_ATTEMPTS',
  'Read and not': 'main/client/mirror/relay MAX_QUEUED_BYTES',
  Gapless: 'main/client/mirror/offset-syncs MAX_RUNS',
  'Timeline entries that': 'main/world/timeline/timeline MAX_ENTRIES',
  'Outside clients': 'main/world/traffic/callers MAX_OUTSIDE_CLIENTS',
  Unfolded: 'renderer/stage/plan MOST_REPLICAS',
  'Writes that': 'shared/actors/sink MAX_SINK_WRITES',
  'Low-level': 'main/world/consumers/low-level MAX_ENTRIES',
  'Lines that': 'main/sandbox/harness MAX_LOG_LINES',
  'Groups that': 'main/world/groups/group-watch MAX_GROUPS',
  'Rebalances of': 'main/world/groups/rebalance-log MAX_REBALANCES',
  'Lag samples': 'main/world/groups/lag-history MAX_SAMPLES',
  'Lines of a': 'main/world/terminal/scrollback MAX_LINES',
  'One such line': 'main/world/terminal/scrollback MAX_SHOWN_LENGTH',
  'A tab': 'main/world/terminal/scrollback MAX_OUTPUT_LENGTH',
  "A report's events": 'shared/report/report MAX_EVENTS',
  "A report's partitions": 'shared/report/picture SHOWN_PARTITIONS',
};

const UNITS = { KiB: 2 ** 10, MiB: 2 ** 20, seconds: 1000, minutes: 60_000 };
const WASM_PAGE_BYTES = 2 ** 16;
const rows = repositoryText('docs/limits.md').split('\n');

test.each(Object.entries(CONSTANTS))('the limit of "%s" is that of %s', (label, place) => {
  const [file, name] = place.split(' ');
  const [, expression] = new RegExp(`const ${name} = (.*);`).exec(repositoryText(`src/${file}.ts`));
  const [figure, unit] = rows
    .find((row) => row.startsWith(`| ${label}`))
    .split('|')[2]
    .trim()
    .split(' ');
  const scale = /_(BYTES|MS|PAGES)$|^BYTES_/.test(name) ? (UNITS[unit] ?? 1) : 1;
  const value = runInNewContext(expression) * (name.endsWith('_PAGES') ? WASM_PAGE_BYTES : 1);
  expect(Number(figure.replaceAll(',', '')) * scale).toBe(value);
});
