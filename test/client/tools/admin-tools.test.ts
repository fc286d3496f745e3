import { describe, expect, test } from 'vitest';
import { texts } from '../bench.ts';
import { simulateTools } from './sim-terminal.ts';

describe('topics', () => {
  test('describes the partitions that are in trouble', () => {
    const { sim, run } = simulateTools();
    run('topics --create --topic t --replica-assignment 0:1,1:2,2:0');
    run('topics --create --topic lone --replica-assignment 0');
    sim.act('stop', 0);
    const partitionsUnder = (flag) =>
      run(`topics --describe --${flag}-partitions`).out.match(/\w+\tPartition: \d/g);
    expect(partitionsUnder('under-replicated')).toEqual([
      'lone\tPartition: 0',
      't\tPartition: 0',
      't\tPartition: 2',
    ]);
    expect(partitionsUnder('at-min-isr')).toEqual(['t\tPartition: 1']);
    expect(run('topics --describe --unavailable-partitions').out).toMatch(
      /^\tTopic: lone\tPartition: 0\tLeader: none\tReplicas: 0\tIsr: \tElr: 0\t.*\n$/,
    );
  });

  test('deletes by pattern, but takes the name of a topic as that topic alone', () => {
    const { run } = simulateTools();
    for (const name of ['a.b', 'a-b', 'log1', 'log2']) run(`topics --create --topic ${name}`);
    run('topics --delete --topic a.b');
    run('topics --delete --topic log.*');
    expect(run('topics --list').out).toBe('a-b\n');
  });

  test('gets past frozen brokers to one that answers', () => {
    const { sim, run } = simulateTools();
    run('topics --create --topic t');
    sim.act('freeze', 0, 1);
    for (let attempt = 0; attempt < 5; attempt++) expect(run('topics --list').out).toBe('t\n');
  });

  test('does nothing, quietly, under --if-exists and --if-not-exists', () => {
    const { run } = simulateTools();
    run('topics --create --topic t');
    for (const line of [
      '--create --topic t --if-not-exists',
      '--delete --topic x --if-exists',
      '--alter --topic x --partitions 2 --if-exists',
    ])
      expect(run(`topics ${line}`)).toEqual({ out: '', warnings: '', error: undefined });
  });
});

describe('configs', () => {
  test('sets from a file as Windows saves it, and deletes', () => {
    const { run } = simulateTools();
    run('topics --create --topic t');
    const files = {
      f: '\uFEFF# kept short\r\nretention.ms = 1000\r\ncleanup.policy: compact,\\\r\n  delete\r\n',
    };
    expect(run('configs --alter --topic t --add-config-file f', { files }).out).toBe(
      'Completed updating config for topic t.\n',
    );
    expect(run('configs --describe --topic t').out.match(/^ {2}\S+/gm)).toEqual([
      '  cleanup.policy=compact,delete',
      '  retention.ms=1000',
    ]);
    run('configs --alter --topic t --delete-config retention.ms,cleanup.policy');
    expect(run('configs --describe --topic t').out).toBe('Dynamic configs for topic t are:\n');
  });
});

describe('consumer-groups', () => {
  function idleGroup() {
    const lab = simulateTools();
    const { sim, bench } = lab;
    const [partition] = sim.run(bench.topic());
    for (const value of texts(0, 10)) {
      sim.run(bench.write([value]));
      sim.advance(60_000);
    }
    sim.run(bench.admin.alterGroupOffsets('t', [{ ...partition, offset: 4 }]));
    return { ...lab, committed: () => sim.run(bench.committed()) };
  }

  test.each([
    ['--to-earliest', 0],
    ['--to-latest', 10],
    ['--to-current', 4],
    ['--to-offset 99', 10],
    ['--shift-by -3', 1],
    ['--by-duration PT2M30S', 8],
    ['--to-datetime 2026-01-01T08:05:30.000+08:00', 6],
  ])('resets %s, but only with --execute', (scenario, offset) => {
    const { run, committed } = idleGroup();
    const line = `consumer-groups --reset-offsets --group t --topic t ${scenario}`;
    expect(run(line).out).toMatch(new RegExp(` ${offset}\n$`));
    expect(committed()).toEqual([4]);
    run(`${line} --execute`);
    expect(committed()).toEqual([offset]);
  });

  test('restores the offsets that it exported', () => {
    const { run, committed } = idleGroup();
    const { out } = run(
      'consumer-groups --reset-offsets --all-groups --all-topics --to-current --export --dry-run',
    );
    run('consumer-groups --reset-offsets --group t --all-topics --to-latest --execute');
    run('consumer-groups --reset-offsets --group t --from-file f --execute', {
      files: { f: `\uFEFF${out.replaceAll('\n', '\r\n')}` },
    });
    expect(committed()).toEqual([4]);
  });

  test.each([
    ['t;0;7\r\n;;\r\n', undefined, 7],
    ['"t"\t"0"\t"7"', undefined, 7],
    ['t,0,7\nt,0,15,000', 'Line 2 of f has not as many fields as the lines before it.', 4],
    ['orders,0,15,000', "f has no line for the group 't'.", 4],
  ])('reads the offsets file %j rightly or not at all', (f, error, offset) => {
    const { run, committed } = idleGroup();
    expect(
      run('consumer-groups --reset-offsets --group t --from-file f --execute', { files: { f } }).error,
    ).toBe(error);
    expect(committed()).toEqual([offset]);
  });

  test('neither resets nor deletes a group that has members', () => {
    const { sim, bench, run } = idleGroup();
    const member = bench.member();
    sim.until(() => member.held().length);
    expect(
      run('consumer-groups --reset-offsets --group t --topic t --to-earliest --execute').error,
    ).toContain('the current state is Stable');
    expect(run('consumer-groups --delete --group t').error).toBe(
      "Group 't' could not be deleted: it still has members.",
    );
  });

  test('shows a dash for the lag of a partition with no leader', () => {
    const { sim, bench, run } = simulateTools();
    sim.createTopic('t', { assignment: [[0]] });
    sim.run(bench.admin.alterGroupOffsets('g', [{ topic: 't', partition: 0, offset: 3 }]));
    sim.act('stop', 0);
    expect(run('consumer-groups --describe --group g').out).toMatch(/\ng +t +0 +3 +- +- /);
  });
});

test.each([
  ['topics --list --create', '--list and --create cannot be used together.'],
  ['topics --create', 'Missing required argument --topic.'],
  ['topics --create --topic t', "Topic 't' already exists."],
  ['topics --create --topic x --config retention.ms', 'must have the form name=value'],
  ['topics --create --topic x --replica-assignment 0:b', '"b" in --replica-assignment'],
  ['topics --alter --topic t --config a=b', 'configs --alter'],
  ['topics --alter --topic t --replication-factor 2', '--replication-factor cannot be used with --alter.'],
  ['topics --delete --topic x', "Topic 'x' does not exist"],
  ['topics --list --topic a)(', 'invalid regular expression'],
  ['configs --describe --topic x', "The topic 'x' doesn't exist."],
  ['configs --describe --entity-type users', 'not supported'],
  ['configs --describe --broker 7', 'Broker 7 is not among the live brokers.'],
  ['configs --alter --topic t --add-config retention=1', 'Unknown topic config name: retention'],
  ['consumer-groups --describe --group x', 'Group x not found.'],
  ['consumer-groups --list --state asleep', '"asleep" is not one of'],
  ['consumer-groups --reset-offsets --group g --topic t:5 --to-latest', 'has no partition "5"'],
  [
    'consumer-groups --reset-offsets --group g --topic t --to-datetime 2026-02-30T00:00:00.000',
    'is not a time',
  ],
  ['consumer-groups --reset-offsets --group g --topic t --shift-by 1', 'none is committed'],
  ['consumer-groups --reset-offsets --group g --from-file f', 'Line 1 of f must be'],
  ['topics --list --command-config f', 'security.protocol=SSL is not supported'],
])('%s names its cause', (line, message) => {
  const { sim, run } = simulateTools();
  sim.createTopic('t');
  expect(run(line, { files: { f: 'security.protocol=SSL' } }).error).toContain(message);
});
