import { beforeAll, expect, test } from 'vitest';
import { splitCommands } from '../../src/main/tools/line/split.ts';
import { preloadTerminal } from '../../src/main/world/terminal/load.ts';
import { SimWorld } from './sim-world.ts';

const B = '--bootstrap-server localhost:9092';
const ALL = '127.0.0.1:9092,127.0.0.1:9093,127.0.0.1:9094';

beforeAll(() => preloadTerminal().then(() => {}));

function terminal(options = {}) {
  const sim = new SimWorld(options);
  const status = (tab = '1') => sim.state.terminals.find((each) => each.tab === tab);
  const run = (line: string, more: { tab?: string; input?: string[] } = {}) => {
    sim.run({ type: 'terminal.run', line, ...more });
    sim.advance(50);
    return status(more.tab);
  };
  const lines = (tab = '1') => sim.call('listTerminalLines', { tab }).lines;
  const notes = () => lines().flatMap(({ note }) => note?.en ?? []);
  const topic = (wanted = 't') => sim.state.cluster.topics.find(({ name }) => name === wanted);
  return { sim, run, status, lines, notes, topic };
}

test.each([
  `kafka-topics.sh ${B} --create --topic t --partitions 2`,
  `$ bin/kafka-topics.sh ${B} --create --topic t --partitions 2`,
  `> ./kafka-topics ${B} --create --topic=t --partitions=2\r\n`,
  `[root@node1 kafka]# /opt/kafka/bin/kafka-topics.sh ${B} --create --topic "t" --partitions '2'`,
  `me@laptop:~/kafka$ $KAFKA_HOME/bin/kafka-topics.sh ${B} --create --topic t --partitions 2 # two`,
  `# Create a topic, it's easy\n# bin/kafka-topics.sh ${B} --create --topic t --partitions 2`,
  `C:\\kafka> .\\bin\\windows\\kafka-topics.bat ${B} ^\r\n  --create --topic t --partitions 2`,
  `kafka-topics.sh ${B} \\ \n  --create \\\n> --topic t \\ --partitions 2`,
  `kafka-topics.sh ${B}\n--create --topic t\n--partitions 2`,
  `\uFEFFkafka-topics.sh\u00A0–bootstrap‑server localhost:9092\u3000—create ––topic “t” -partitions ‘2’\u200B`,
  `docker exec -it broker kafka-topics ${B} --create --topic t --partitions 2`,
  `brokerlab topics ${B} --create --topic t --partitions 2;`,
])('a pasted line gives what a clean one does: %j', (line) => {
  const { run, topic, notes } = terminal();
  expect(run(line)).toMatchObject({ output: 'Created topic t.\n', exitCode: 0, today: null });
  expect([topic().partitions.length, notes()]).toEqual([2, []]);
});

test('quotes keep what is in them, and nothing is expanded', () => {
  expect(splitCommands(String.raw`x 'a; b|c' "d \"e\" $F" g\ h k=$'\t' 'it’s — “so”' a—b "" '-ab'`)).toEqual([
    { words: ['x', 'a; b|c', 'd "e" $F', 'g h', 'k=\t', 'it’s — “so”', 'a—b', '', '-ab'] },
  ]);
});

test.each([
  ['echo a -bc —de', 'a -bc —de\n'],
  ['echo -n a', 'a'],
  [String.raw`echo -ne 'a\nb'`, 'a\nb'],
  ['echo "👨\u200D👩"', '👨\u200D👩\n'],
  ["$ echo '1\n$5\n> quoted\n# hash\n-minus'", '1\n$5\n> quoted\n# hash\n-minus\n'],
])('%j pipes its text unchanged, though the line around it is tidied', (echo, input) => {
  expect(splitCommands(`${echo} | x —topic t`)).toEqual([{ words: ['x', '--topic', 't'], input }]);
});

test.each([
  ['ls /', 'ls is not a command here'],
  [`kafka-topics.sh ${B} --list | grep t`, 'A pipe needs a shell'],
  [`kafka-topics.sh ${B} --list > out`, '> needs a shell'],
  [`kafka-topics.sh ${B} --list --topic $(id)`, '$( needs a shell'],
  [`kafka-topics.sh ${B} --list --topic "t`, 'The quote " is never closed'],
  [`kafka-topics.sh ${B} --lisst`, "unknown option '--lisst'"],
  [`kafka-topics.sh ${B} --list --command-config package.json`, 'this terminal has no files'],
  [`kafka-topics.sh ${B} --list --topic 'a)('`, 'not a valid regular expression'],
  ['bin/kafka-server-start.sh config/server.properties', 'the cluster runs already'],
])('%s fails in its tab, and names the cause', (line, cause) => {
  expect(terminal().run(line)).toMatchObject({
    exitCode: 1,
    running: null,
    output: expect.stringContaining(cause),
  });
});

test('a pattern that would backtrack for ever is matched at once', () => {
  const { run } = terminal();
  run(`kafka-topics.sh ${B} --create --topic ${'a'.repeat(200)}`);
  expect(run(`kafka-topics.sh ${B} --list --topic '(a+)+b'`)).toMatchObject({ exitCode: 0, output: '\n' });
});

test('another address reaches this cluster all the same, and the terminal says so', () => {
  const { run, topic, notes } = terminal();
  run('kafka-topics.sh --bootstrap-server kafka.example:9092 --create --topic t');
  expect(topic()).toBeDefined();
  expect(notes()).toEqual([
    `kafka.example:9092 is not this cluster. The terminal reaches no other, so it used ${ALL}.`,
  ]);
});

test('naming only a dead broker fails, as in Kafka', () => {
  const { sim, run } = terminal();
  sim.act('kill', 0);
  expect(run(`kafka-topics.sh ${B} --list`).exitCode).toBe(1);
  expect(run('kafka-topics.sh --bootstrap-server localhost:9093 --list').exitCode).toBe(0);
});

test("older spellings work, and today's, which is shown, does the same", () => {
  const Z = '--zookeeper localhost:2181/kafka';
  const [old, modern] = [terminal(), terminal()];
  const todays = [
    `kafka-topics.sh ${Z} --create --topic t --partition 2 --replication-factor 2 --config flush.ms=9`,
    `kafka-topics.sh ${Z} --alter --topic t --partitions 3 --config cleanup.policy=compact,delete`,
    `kafka-topics.sh ${Z} --alter --topic t --delete-config flush.ms`,
    `echo k:v | kafka-console-producer.sh --broker-list localhost:9092 --topic t --property parse.key=true --property key.separator=:`,
    `kafka-run-class.sh kafka.tools.GetOffsetShell --broker-list localhost:9092 --topic t --time -1`,
    `kafka-preferred-replica-election.sh ${Z}`,
    `kafka-consumer-groups.sh --new-consumer ${B} --list`,
    `kafka-console-consumer.sh ${Z} --whitelist 't|u' --from-beginning --max-messages 1`,
  ].map((line) => {
    old.run(line);
    old.sim.until(() => old.status().exitCode !== null);
    const { today, output, exitCode } = old.status();
    modern.run(today, { input: ['k:v'] });
    modern.sim.until(() => modern.status().exitCode !== null);
    expect([exitCode, modern.status()]).toMatchObject([0, { output, today: null }]);
    return today.replaceAll(ALL, 'ALL');
  });
  expect(todays).toEqual([
    'kafka-topics.sh --bootstrap-server ALL --create --topic t --partitions 2 --replication-factor 2 --config flush.ms=9',
    "kafka-topics.sh --bootstrap-server ALL --alter --topic t --partitions 3\nkafka-configs.sh --bootstrap-server ALL --alter --entity-type topics --entity-name t --add-config 'cleanup.policy=[compact,delete]'",
    'kafka-configs.sh --bootstrap-server ALL --alter --entity-type topics --entity-name t --delete-config flush.ms',
    'kafka-console-producer.sh --bootstrap-server 127.0.0.1:9092 --topic t --reader-property parse.key=true --reader-property key.separator=:',
    'kafka-get-offsets.sh --bootstrap-server 127.0.0.1:9092 --topic t --time -1',
    'kafka-leader-election.sh --bootstrap-server ALL --election-type preferred --all-topic-partitions',
    'kafka-consumer-groups.sh --bootstrap-server 127.0.0.1:9092 --list',
    "kafka-console-consumer.sh --bootstrap-server ALL --include 't|u' --from-beginning --max-messages 1",
  ]);
  expect([old.topic().overrides, old.topic().partitions.length]).toEqual([
    { 'cleanup.policy': 'compact,delete' },
    3,
  ]);
  expect(old.status().output).toBe('v\nProcessed a total of 1 messages\n');
});

test('several commands run in turn, up to the first that fails', () => {
  const { run, topic } = terminal();
  const create = (name) => `kafka-topics.sh ${B} --create --topic ${name}`;
  expect(run(`${create('a')}\n${create('a')} && ${create('b')}`).exitCode).toBe(1);
  expect([topic('a')?.name, topic('b')]).toEqual(['a', undefined]);
});

function chat(seed: number) {
  const session = terminal({ seed });
  const { sim, run, status } = session;
  sim.createTopic();
  run(`kafka-console-consumer.sh ${B} --topic t --group g --from-beginning`, { tab: 'reader' });
  expect(run(`kafka-console-producer.sh ${B} --topic t`).takesInput).toBe(true);
  for (const text of ['one', '二\n<b>3</b>']) sim.run({ type: 'terminal.input', text });
  sim.run({ type: 'terminal.interrupt' });
  sim.until(() => status('reader').outputLines === 3);
  sim.run({ type: 'terminal.interrupt', tab: 'reader' });
  return session;
}

test('a console producer and a console consumer run side by side, and Ctrl+C loses nothing', () => {
  const { sim } = chat(1);
  expect(sim.state.terminals).toMatchObject([
    {
      tab: 'reader',
      running: null,
      exitCode: 0,
      output: 'one\n二\n<b>3</b>\nProcessed a total of 3 messages\n',
    },
    { tab: '1', running: null, exitCode: 0 },
  ]);
  expect(sim.state.groups).toMatchObject([{ state: 'Empty', offsets: [{ offset: 3 }] }]);
});

test('a seed replays a session exactly', () => {
  expect(chat(7).sim.state).toEqual(chat(7).sim.state);
});

test('a record that is refused is reported at once, and not at the next line', () => {
  const { sim, run, status } = terminal();
  sim.createTopic({ 'max.message.bytes': 100 });
  run(`kafka-console-producer.sh ${B} --topic t`);
  sim.run({ type: 'terminal.input', text: 'x'.repeat(200) });
  sim.advance(500);
  expect(status()).toMatchObject({
    exitCode: 1,
    output: expect.stringContaining('Line 1 was not acknowledged'),
  });
});

test('a busy tab refuses a second line, and closing it ends its tool', () => {
  const { sim, run } = terminal();
  sim.createTopic();
  run(`kafka-console-consumer.sh ${B} --topic t --group g`);
  sim.until(() => sim.state.groups[0]?.state === 'Stable');
  expect(() => run('help')).toThrow('A tool still runs in tab 1.');
  sim.run({ type: 'terminal.close' });
  expect([sim.state.terminals, sim.state.groups[0].members]).toEqual([[], []]);
});

test('Ctrl+C kills a tool that waits for a broker', () => {
  const { sim, status } = terminal();
  sim.act('freeze', 0);
  sim.clock.after(100, () => sim.world.run({ type: 'terminal.interrupt', tab: '1' }).next());
  sim.run({ type: 'terminal.run', line: `kafka-topics.sh ${B} --list; help` });
  expect(status()).toMatchObject({ exitCode: 130, output: '' });
});

test('a tab keeps only the end of a long output, and clear empties it', () => {
  const { sim, run, status, lines } = terminal();
  sim.createTopic();
  sim.saveProducer();
  sim.stream(3000);
  run(`kafka-console-consumer.sh ${B} --topic t --partition 0 --offset 0 --max-messages 3000`);
  sim.until(() => status().exitCode === 0);
  expect([status().outputLines, lines().length, lines().at(-2).text]).toEqual([3000, 1000, '3000']);
  run('clear');
  expect(lines()).toEqual([]);
});

test('get-offsets and leader-election tell and move what Kafka would', () => {
  const { sim, run } = terminal();
  sim.createTopic();
  run(`kafka-console-producer.sh ${B} --topic t`, { input: ['a', 'b'] });
  expect(run(`kafka-get-offsets.sh ${B} --topic-partitions t:0-1`).output).toBe('t:0:2\n');
  expect(run(`kafka-get-offsets.sh ${B} --topic '(?:t|u)' --partitions 0`).output).toBe('t:0:2\n');
  sim.act('stop', 0);
  sim.act('start', 0);
  sim.until(() => sim.partition().isr.length === 3);
  const elect = `kafka-leader-election.sh ${B} --election-type PREFERRED --topic t --partition 0`;
  expect([run(elect).output, sim.partition().leader, run(elect).output]).toEqual([
    'Successfully completed leader election (PREFERRED) for partitions t-0\n',
    0,
    'Valid replica already elected for partitions t-0\n',
  ]);
});

test("dump-log reads this cluster's segments, and no other file", () => {
  const { sim, run } = terminal();
  sim.createTopic();
  run(`kafka-console-producer.sh ${B} --topic t`, { input: ['a', 'b'] });
  const dump = (path) =>
    run(`kafka-run-class.sh kafka.tools.DumpLogSegments --files ${path} --print-data-log`).output;
  const first = '00000000000000000000.log';
  expect(dump(`/tmp/kafka-logs/t-0/${first}`)).toMatch(
    /baseOffset: 0 lastOffset: 1 .*\n\| offset: 0 .* payload: a\n.* payload: b\n$/,
  );
  expect(dump(`broker-7/t-0/${first}`)).toContain('Broker 7 holds no replica of t-0.');
  expect(dump('t-0/00000000000000000009.log')).toContain('t-0 has no such segment.');
  expect(dump('package.json')).toContain('package.json names no segment.');
});

test('a console consumer ignores a pipe, and its line returns once it waits for records', () => {
  const { run } = terminal();
  expect(run(`echo a | kafka-console-consumer.sh ${B} --topic t`).running).toContain('console-consumer');
});
