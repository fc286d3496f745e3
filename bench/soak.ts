// Steady load under one fault after another, with the page's state being read. Memory and open files must stay flat.
import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Random } from '../src/main/runtime/random.ts';
import { median, openFiles, residentMb } from './usage.ts';
import { cluster } from './wide/support.ts';

const PARTS = 10;
const { values } = parseArgs({ options: { minutes: { type: 'string', default: '20' } } });
const random = new Random(1);

await using served = await cluster({
  settings: {
    'broker.session.timeout.ms': 2000,
    'broker.heartbeat.interval.ms': 250,
    'log.retention.check.interval.ms': 5000,
    'log.cleaner.backoff.ms': 5000,
  },
});
const bounded = {
  'segment.bytes': String(2 << 20),
  'retention.bytes': String(16 << 20),
  'file.delete.delay.ms': '0',
};
for (const [topic, policy] of [
  ['outside', 'delete'],
  ['inside', 'compact,delete'],
])
  await served.run({ type: 'topic.create', topic, settings: { ...bounded, 'cleanup.policy': policy } });
const stream = { key: '{{random:1000}}', value: '{{n}}{{pad:200}}', recordsPerSecond: 1000 };
await served.run({
  type: 'producer.save',
  producer: { name: 'p', topic: 'inside', settings: { acks: '1' } },
});
await served.run({ type: 'producer.start', name: 'p', stream });
await served.run({ type: 'consumer.save', consumer: { name: 'c', group: 'inside', topics: ['inside'] } });
await served.run({ type: 'consumer.start', name: 'c' });

const kcat = (...args: string[]) =>
  spawn('kcat', ['-b', served.bootstrap, '-E', '-q', ...args], { stdio: ['pipe', 'ignore', 'ignore'] });
const outside = [kcat('-P', '-t', 'outside'), kcat('-G', 'outside', 'outside')];
const feeding = setInterval(() => outside[0].stdin.write(`${'x'.repeat(199)}\n`.repeat(500)), 100);

const act = (action: string, nodeId: number) => ({ type: 'node.act', action, nodeId });
const HEAL = { type: 'net.heal' };
/** Each is a fault and its end. */
const FAULTS = [
  ...['kill', 'stop', 'freeze', 'power-off'].map((action) => (nodeId: number) => [
    act(action, nodeId),
    act('start', nodeId),
  ]),
  ...['net.isolate', 'net.stall'].map((type) => (nodeId: number) => [{ type, nodeId }, HEAL]),
  () => [{ type: 'request.drop', api: 'Produce', lose: 'response', count: 3 }, HEAL],
  () => [act('kill', 100), act('start', 100)],
  () => [
    { type: 'consumer.crash', name: 'c' },
    { type: 'consumer.start', name: 'c' },
  ],
];

const rows = [];
let faults = 0;
try {
  while (rows.length < PARTS) {
    const samples = [];
    for (
      const endMs = performance.now() + (Number(values.minutes) * 60_000) / PARTS;
      performance.now() < endMs;
      faults++
    ) {
      for (const command of FAULTS[random.below(FAULTS.length)](random.below(3))) {
        await served.run(command);
        for (let look = 0; look < 8; look++) await Promise.all([served.call('getState'), sleep(500)]);
      }
      samples.push([residentMb(served.pid), openFiles(served.pid)]);
    }
    const { acknowledged } = (await served.call('getState')).ledger;
    const [memoryMb, files] = [0, 1].map((column) =>
      Math.round(median(samples.map((sample) => sample[column]))),
    );
    rows.push({
      faults,
      acknowledged,
      findings: (await served.call('listFindings')).length,
      memoryMb,
      files,
    });
    console.error(JSON.stringify(rows.at(-1)));
  }
  console.table(rows);
} finally {
  clearInterval(feeding);
  outside[0].stdin.destroy();
  for (const child of outside) child.kill('SIGKILL');
}
