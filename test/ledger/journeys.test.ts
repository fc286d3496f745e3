import { expect, test } from 'vitest';
import { Outside } from './outside.ts';

function setUp(producerSettings = {}, options?) {
  const sim = new Outside({}, options);
  sim.saveProducer(producerSettings);
  return sim;
}

const journeyOf = (sim: Outside, offset: number, leaderEpoch?: number) =>
  sim.call('getJourney', { topic: 't', partition: 0, offset, leaderEpoch });
const typesOf = ({ moments }) => moments.map(({ step, incident }) => (step ?? incident).type);

function loseOne(sim: Outside) {
  for (const nodeId of [1, 2]) sim.run({ type: 'net.stall', nodeId });
  sim.send('doomed');
  sim.act('kill', 0);
  sim.until(() => sim.partition().leader === 1);
  sim.run({ type: 'net.heal' });
  sim.advance(1000);
}

test('a healthy record is followed from its send to its commit', () => {
  const sim = setUp();
  sim.saveConsumer({ commit: 'after-work' });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.advance(5000);
  sim.send('a', 'b', 'c');
  sim.advance(5000);
  const journey = journeyOf(sim, 1);
  expect(journey).toMatchObject({ content: { value: { data: 'b' } }, findings: [], otherCopies: [] });
  const types = typesOf(journey);
  expect(types.filter((type) => type !== 'reported-sent' && type !== 'acknowledged')).toEqual([
    ...['partitioned', 'sent', 'appended', 'replicated', 'replicated', 'high-watermark'],
    ...['fetched', 'polled', 'processed', 'committed'],
  ]);
  expect(types.indexOf('acknowledged')).toBeGreaterThan(types.indexOf('high-watermark'));
});

test('of an outside producer, only what the brokers saw is told', () => {
  const sim = setUp();
  sim.write(1);
  expect(typesOf(journeyOf(sim, 0))).toEqual([
    'appended',
    'replicated',
    'replicated',
    'high-watermark',
    'acknowledged',
  ]);
});

test('a lost record keeps its journey through a restart, apart from the record that took its offset', () => {
  const sim = setUp({ acks: 1 }, { saved: true });
  loseOne(sim);
  sim.send('heir');
  sim.act('start', 0);
  sim.advance(30_000);
  const [{ leaderEpoch }] = sim.findings[0].ranges;
  const heir = journeyOf(sim, 0);
  expect([heir.content.value.data, heir.findings]).toEqual(['heir', []]);
  expect(typesOf(heir)).not.toContain('truncated');

  const lost = journeyOf(sim, 0, leaderEpoch);
  expect(lost).toMatchObject({ content: { value: { data: 'doomed' } }, findings: [{ verdict: 'lost' }] });
  expect(typesOf(lost).join(' ')).toMatch(
    /^fault-started fault-started partitioned sent appended acknowledged reported-sent node-state-changed .*leader-elected .*truncated$/,
  );
  expect(typesOf(lost)).not.toContain('replicated');
  sim.killAndReopen();
  expect(journeyOf(sim, 0, leaderEpoch)).toEqual(lost);
});

test.each([
  ['a reopening', (sim) => sim.reopen()],
  [
    'a heal that is long past',
    (sim) => {
      sim.run({ type: 'net.heal' });
      for (let round = 0; round < 250; round++) {
        sim.run({ type: 'net.stall', nodeId: 1 });
        sim.run({ type: 'net.heal' });
      }
    },
  ],
])(
  "a fault that is kept for a finding is not in force in a later record's journey, after %s",
  (_, endFault) => {
    const sim = setUp({ acks: 1 }, { saved: true });
    sim.run({ type: 'net.delay', from: 1, to: 2, delayMs: 1 });
    sim.run({ type: 'request.drop', api: 'Produce', lose: 'response' });
    sim.send('twice');
    sim.advance(5000);
    endFault(sim);
    sim.send('healthy');
    sim.advance(1000);
    expect(typesOf(journeyOf(sim, 0))).toContain('fault-started');
    expect(typesOf(journeyOf(sim, 2))).not.toContain('fault-started');
  },
);

test('the two copies of a retried record have one journey', () => {
  const sim = setUp({ acks: 1 });
  sim.run({ type: 'request.drop', api: 'Produce', lose: 'response' });
  sim.send('m');
  sim.advance(1000);
  const [first, second] = [journeyOf(sim, 0), journeyOf(sim, 1)];
  expect(first.moments).toEqual(second.moments);
  expect(first).toMatchObject({ otherCopies: [{ offset: 1 }], findings: [{ verdict: 'duplicated' }] });
  expect(
    typesOf(first)
      .filter((type) => /sent|append|ack|retr|struck/.test(type))
      .join(' '),
  ).toBe('sent fault-struck appended unacknowledged retried sent appended acknowledged reported-sent');
});

test('the window forgets healthy records, and keeps those of a finding', () => {
  const sim = setUp({ acks: 1 });
  sim.send('healthy');
  sim.advance(100);
  sim.run({ type: 'request.drop', api: 'Produce', lose: 'response' });
  sim.send('twice');
  const producer = sim.writer({ 'linger.ms': 0 });
  for (let n = 0; n < 3500; n++) sim.clock.run(producer.sendAndWait({ topic: 't', value: 'filler' }));
  expect(typesOf(journeyOf(sim, 0))).toEqual([]);
  expect(typesOf(journeyOf(sim, 2))).toContain('retried');
});

test('busy partitions share their room, and take none from a quiet one', () => {
  const sim = setUp({ acks: 1 });
  sim.run({ type: 'topic.create', topic: 'quiet' });
  sim.run({ type: 'topic.create', topic: 'busy', partitions: 8 });
  const producer = sim.writer({ 'linger.ms': 0 });
  const write = (topic: string, count: number, partitions = 1) => {
    for (let n = 0; n < count; n++)
      sim.clock.run(producer.sendAndWait({ topic, partition: n % partitions, value: 'x' }));
  };
  write('quiet', 100);
  write('busy', 14_400, 8);
  const stepsOf = (topic: string) => typesOf(sim.call('getJourney', { topic, partition: 0, offset: 0 }));
  expect(stepsOf('busy')).toEqual([]);
  expect(stepsOf('quiet')).toContain('appended');
});

test('recent records come newest first, with their verdicts', () => {
  const sim = setUp({ acks: 1 });
  loseOne(sim);
  sim.send('a', 'b');
  const recent = sim.call('listRecentRecords', { limit: 3 });
  expect(recent.map(({ offset, content, verdicts }) => [offset, content.value.data, verdicts])).toEqual([
    [1, 'b', []],
    [0, 'a', []],
    [0, 'doomed', ['lost']],
  ]);
});

test('a record that is not there is refused by name', () => {
  const sim = setUp();
  expect(() => journeyOf(sim, 5)).toThrow('t-0 has no record at offset 5.');
  expect(() => sim.call('getJourney', { topic: 'x', partition: 0, offset: 0 })).toThrow('no topic named x');
});

test('cleared findings stay away, after a restart too, and new ones are made', () => {
  const sim = setUp({ acks: 1 }, { saved: true });
  const dropAnswer = () => {
    sim.run({ type: 'request.drop', api: 'Produce', lose: 'response' });
    sim.send('twice');
  };
  loseOne(sim);
  dropAnswer();
  sim.saveConsumer({ settings: { 'auto.offset.reset': 'latest' } });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.act('start', 0);
  sim.advance(30_000);
  expect(sim.verdicts).toEqual({ lost: 1, duplicated: 1, skipped: 2 });
  sim.run({ type: 'ledger.clear' });
  sim.reopen();
  sim.advance(30_000);
  expect(sim.verdicts).toEqual({});
  dropAnswer();
  expect(sim.verdicts).toEqual({ duplicated: 1 });
});
