import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { toPromise } from '../../../src/main/runtime/task.ts';
import { texts } from '../../client/bench.ts';
import { brokerlab } from '../../support/serve.ts';
import { sharedKafka } from '../support/apache-kafka.ts';
import { javaTool } from './java-tools.ts';
import { liveBench } from './live-bench.ts';

let bench: ReturnType<typeof liveBench>;
let bootstrap: string;

const argsOf = (command: string, name: string) => [
  ...command.replaceAll('NAME', name).split(' '),
  '--bootstrap-server',
  bootstrap,
];

async function ours(command: string, name = bench.name, input?: string) {
  const { code, stdout, stderr } = await brokerlab(argsOf(command, name), { input });
  expect(code, stderr).toBe(0);
  return stdout.replaceAll(name, 'NAME');
}

async function theirs(command: string, name = bench.name, input?: string) {
  const { exitCode, stdout, stderr } = await javaTool(argsOf(command, name), { input });
  expect(exitCode, stderr).toBe(0);
  return stdout.replaceAll(name, 'NAME');
}

/** Java lists rows and a topic's settings in the order of its hash tables. */
const unordered = (output: string) =>
  output
    .split('\n')
    .map((line) => line.replace(/(?<=Configs: ).*/, (list) => list.split(',').sort().join()))
    .sort();

function* setUp() {
  const { name, admin } = bench;
  yield* admin.createTopics([
    {
      name,
      assignment: [
        [0, 1],
        [1, 2],
        [2, 0],
      ],
      configs: { 'retention.ms': '9000000' },
    },
  ]);
  yield* bench.awaitPartitions(name, 3);
  yield* bench.write(texts(0, 5));
  const headers = [
    { key: 'a', value: '1' },
    { key: 'b', value: null },
  ];
  yield* bench.producer().sendAndWait({ topic: name, partition: 0, key: '键', value: null, headers });
  yield* admin.alterGroupOffsets(`${name}-idle`, [{ topic: name, partition: 0, offset: 2, leaderEpoch: 0 }]);
  const members = [
    bench.member({ 'enable.auto.commit': false, 'group.instance.id': 'static' }),
    bench.member({ 'enable.auto.commit': false, 'group.id': `${name}-modern`, 'group.protocol': 'consumer' }),
  ];
  yield* bench.eventually(() => expect(members.map(({ records }) => records.length)).toEqual([6, 6]));
}

beforeAll(async () => {
  bootstrap = (await sharedKafka()).bootstrapServers;
  bench = liveBench(bootstrap);
  await toPromise(setUp());
});
afterAll(() => bench[Symbol.dispose]());

describe("a tool prints what Kafka's own prints", () => {
  const groups = 'consumer-groups --describe --group NAME --group NAME-idle --group NAME-modern';
  const reset = 'consumer-groups --reset-offsets --group NAME-idle --dry-run';
  const printAll = ['timestamp', 'partition', 'offset', 'headers', 'key'].map(
    (field) => `--formatter-property print.${field}=true`,
  );

  test.each([
    'topics --list --topic NAME.*',
    'topics --describe --topic NAME',
    'topics --describe --topic NAME --at-min-isr-partitions',
    'configs --describe --topic NAME',
    'configs --describe --entity-type topics --entity-name NAME --all',
    'configs --describe --entity-type brokers',
    groups,
    `${groups} --verbose`,
    `${groups} --members`,
    `${groups} --members --verbose`,
    `${groups} --state --verbose`,
    `${reset} --topic NAME --to-offset 3`,
    `${reset} --all-topics --shift-by -1 --export`,
    `${reset} --topic NAME:0 --by-duration PT1H`,
    `${reset} --topic NAME --to-current`,
    `console-consumer --topic NAME --partition 0 --offset 3 --max-messages 3 ${printAll.join(' ')}`,
  ])('%s', async (command) => {
    const [actual, expected] = await Promise.all([ours(command), theirs(command)]);
    expect(expected).toMatch(/\w/);
    expect(unordered(actual)).toEqual(unordered(expected));
  });

  test('consumer-groups --list --state --type', async () => {
    const outputs = await Promise.all(
      [ours, theirs].map((run) => run('consumer-groups --list --state --type')),
    );
    const [actual, expected] = outputs.map((output) =>
      unordered(output)
        .filter((line) => /^(GROUP|NAME)/.test(line))
        .map((line) => line.replace(/ {2,}/g, '  ')),
    );
    expect(expected).toHaveLength(4);
    expect(actual).toEqual(expected);
  });

  test('through the life of a topic and a group', async () => {
    const reader = 'parse.key=true parse.headers=true null.marker=NULL ignore.error=true'.replace(
      /\S+/g,
      '--reader-property $&',
    );
    const steps = [
      ['topics --create --topic NAME.x --replica-assignment 0:1 --config cleanup.policy=delete'],
      [`console-producer --topic NAME.x ${reader}`, 'a:1,b:NULL,c\tk\tv\tw\r\nNULL\tNULL\tNULL\n\nplain'],
      [
        'console-consumer --topic NAME.x --group NAME --from-beginning --max-messages 4 --formatter-property print.key=true --formatter-property print.headers=true',
      ],
      ['topics --alter --topic NAME.x --partitions 2'],
      ['configs --alter --topic NAME.x --add-config retention.ms=7000000,cleanup.policy=[delete,compact]'],
      ['consumer-groups --reset-offsets --group NAME --all-topics --shift-by -3 --execute'],
      ['configs --describe --topic NAME.x'],
      ['consumer-groups --delete-offsets --group NAME --topic NAME.x:0'],
      ['consumer-groups --delete --group NAME'],
      ['topics --delete --topic NAME.x'],
    ];
    const [actual, expected] = await Promise.all(
      [ours, theirs].map(async (run, side) => {
        const transcript = [];
        for (const [command, input] of steps)
          transcript.push(await run(command, `${side}${bench.name}`, input));
        return transcript;
      }),
    );
    expect(actual).toEqual(expected);
  }, 120_000);
});
