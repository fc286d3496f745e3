import { expect, test } from 'vitest';
import { runProgram } from '../live/support/driver.ts';
import { eventually } from '../live/support/probe.ts';
import { quickCluster } from '../live/support/scenario.ts';

const settings = (...pairs: string[]) => pairs.flatMap((pair) => ['-X', pair]);
const numbers = (from: number, to: number) => Array.from({ length: to - from }, (_, n) => `${from + n}`);

async function setUp(clusterSettings = {}) {
  const { cluster, probe } = await quickCluster({ 'group.min.session.timeout.ms': 1000, ...clusterSettings });
  await probe.createTopic('t', 1);
  const kcat = (...args: string[]) => runProgram(['kcat', '-E', '-b', cluster.bootstrap, ...args]);
  const produce = (lines: string[], ...pairs: string[]) => {
    const producer = kcat('-P', '-t', 't', ...settings('linger.ms=200', ...pairs));
    producer.write(lines);
    return producer.finish();
  };
  const join = (...args: string[]) => {
    const timers = settings(
      'session.timeout.ms=3000',
      'heartbeat.interval.ms=300',
      'auto.commit.interval.ms=600000',
    );
    return kcat('-u', ...timers, ...settings('auto.offset.reset=earliest'), ...args, '-G', 'g', 't');
  };
  const findings = async () => JSON.parse(await cluster.cli('ledger', '--json')).findings;
  return { cluster, probe, kcat, produce, join, findings };
}

const about = (verdict: string, startOffset: number, endOffset: number) => ({
  verdict,
  inferred: true,
  count: endOffset - startOffset,
  ranges: [{ startOffset, endOffset }],
});

test('kcat retries a batch whose response was dropped, and it is found stored twice', async () => {
  const { cluster, produce, findings } = await setUp();
  await produce(['same', 'same']);
  await produce(['same', 'same']);
  expect(await findings()).toEqual([]);
  await cluster.cli('request', 'drop', 'Produce', '--response');
  await produce(['same', 'same'], 'compression.codec=zstd');
  expect(await findings()).toMatchObject([about('duplicated', 6, 8)]);

  await cluster.cli('ledger', '--clear');
  await cluster.cli('request', 'drop', 'Produce', '--response');
  await produce(['once'], 'enable.idempotence=true');
  await cluster.cli('request', 'drop', 'Produce', '--response');
  await expect(produce(['given up'], 'retries=0')).rejects.toThrow('Delivery failed');
  await produce(['given up']);
  expect(await findings()).toEqual([]);
});

test('kcat retries a long stream that timed out, and the count is that of the log', async () => {
  const { cluster, probe, kcat, produce, findings } = await setUp({ 'replica.lag.time.max.ms': 600_000 });
  const [{ leaderId }] = await probe.partitions('t');
  await cluster.cli('net', 'stall', (leaderId + 1) % 3);
  const producing = produce(numbers(0, 3000), 'request.timeout.ms=500', 'batch.num.messages=700');
  await eventually(async () => expect(await findings()).not.toEqual([]));
  await cluster.cli('net', 'heal');
  await producing;
  const reader = kcat('-C', '-t', 't', '-e');
  await reader.finish();
  const repeated = [...Map.groupBy(reader.lines, String).values()].filter(({ length }) => length > 1);
  expect((await findings()).reduce((sum, { count }) => sum + count, 0)).toBe(repeated.length);
});

test('a kcat that closes in good order gets no finding, and one that is killed has its records redelivered', async () => {
  const { kcat, produce, join, findings } = await setUp();
  await produce(numbers(0, 10));
  await join('-c', '4').finish();
  // It has the same client id, and reads on through all that follows.
  const bystander = kcat('-u', ...settings('auto.offset.reset=earliest'), '-G', 'bystanders', 't');
  const doomed = join();
  await eventually(() => expect([doomed.lines.at(-1), bystander.lines.at(-1)]).toEqual(['9', '9']));
  await kcat('-C', '-t', 't', '-e').finish();
  await produce(numbers(10, 12));
  await eventually(() => expect(doomed.lines.at(-1)).toBe('11'));
  expect(await findings()).toEqual([]);

  doomed.kill();
  await produce(numbers(12, 15));
  const heir = join();
  await eventually(() => expect(heir.lines.at(-1)).toBe('14'));
  expect(await findings()).toMatchObject([about('redelivered', Number(heir.lines[0]), 12)]);
});

test("records that kcat's group is moved over are skipped", async () => {
  const { cluster, produce, join, findings } = await setUp();
  await produce(numbers(0, 4));
  await join('-e').finish();
  await produce(numbers(4, 10));
  const reset = ['--reset-offsets', '--group', 'g', '--topic', 't', '--to-offset', 8, '--execute'];
  await cluster.cli('consumer-groups', '--bootstrap-server', cluster.bootstrap, ...reset);
  const reader = join('-e');
  await reader.finish();
  expect([reader.lines, await findings()]).toMatchObject([['8', '9'], [about('skipped', 4, 8)]]);
});
