import { describe, expect, test } from 'vitest';
import { ErrorCode } from '../../src/main/protocol/errors.ts';
import { Outside } from './outside.ts';

const DROP_ANSWER = { type: 'request.drop', api: 'Produce', lose: 'response' } as const;
const IMPATIENT = { 'request.timeout.ms': 1000 };

function setUp(settings = {}, options?) {
  const sim = new Outside({}, options);
  const producer = sim.writer(settings);
  const send = (value, more = {}) => {
    producer.send({ topic: 't', value, ...more });
    sim.advance(200);
  };
  send('first');
  return { sim, producer, send };
}

describe('a retry that is stored twice is inferred', () => {
  test('after a dropped response, and also after a restart', () => {
    const { sim, send } = setUp({}, { saved: true });
    sim.run(DROP_ANSWER);
    send('m');
    sim.advance(5000);
    sim.killAndReopen();
    expect(sim.findings).toMatchObject([
      { verdict: 'duplicated', inferred: true, count: 1, cure: 'idempotence', subject: { name: 'rdkafka' } },
    ]);
    expect(sim.recordsOf(sim.findings[0])).toEqual([[2, 'm']]);
  });

  test('once, however often it is repeated', () => {
    const { sim, send } = setUp();
    sim.run({ ...DROP_ANSWER, count: 3 });
    send('m');
    sim.advance(10_000);
    expect([sim.partition().highWatermark, sim.summary]).toEqual([5, [['duplicated', [2, 3]]]]);
  });

  const timeouts = {
    'a stalled follower': { type: 'net.stall', nodeId: 1 },
    'a slow way back': { type: 'net.delay', from: 0, to: 'clients', delayMs: 3000, bothWays: false },
    'a cut way back': { type: 'net.cut', from: 0, to: 'clients', bothWays: false },
    'a frozen leader': { type: 'node.act', action: 'freeze', nodeId: 0 },
  } as const;
  test.each(Object.entries(timeouts))('after a timeout from %s', (_name, fault) => {
    const { sim, send } = setUp({ ...IMPATIENT, acks: fault.type === 'net.stall' ? 'all' : 1 });
    sim.run(fault);
    send('m');
    sim.advance(1500);
    sim.run({ type: 'net.heal' });
    if (fault.type === 'node.act') sim.act('start', 0);
    sim.advance(20_000);
    expect(sim.summary).toEqual([['duplicated', [2, 3]]]);
  });

  test('at the next leader, only if that has the first copy', () => {
    for (const [stalled, summary] of [
      [[2], [['duplicated', [2, 3]]]],
      [[1, 2], []],
    ] as const) {
      const { sim, send } = setUp();
      for (const nodeId of stalled) sim.run({ type: 'net.stall', nodeId });
      send('m');
      sim.act('kill', 0);
      sim.until(() => sim.partition().leader === 1);
      sim.run({ type: 'net.heal' });
      sim.advance(20_000);
      expect(sim.summary).toEqual(summary);
    }
  });

  test('when the client batches the records afresh', () => {
    const { sim, producer } = setUp({ retries: 0 });
    const sendTogether = (...values) => {
      for (const value of values) producer.send({ topic: 't', value, timestampMs: 1 });
      sim.advance(2000);
    };
    sim.run(DROP_ANSWER);
    sendTogether('a', 'b', 'c');
    sendTogether('new', 'a');
    sendTogether('b', 'c', 'newer');
    expect(sim.summary).toEqual([['duplicated', [5, 8]]]);
  });
});

describe('nothing is inferred', () => {
  test('from byte-identical batches, of one process or two', () => {
    const { sim, send } = setUp();
    sim.run({ type: 'net.delay', from: 0, to: 'clients', delayMs: 50 });
    for (let n = 0; n < 3; n++) {
      send('same', { timestampMs: 1 });
      const other = sim.writer();
      other.send({ topic: 't', value: 'same', timestampMs: 1 });
      sim.clock.run(other.close());
    }
    expect([sim.partition().highWatermark, sim.summary]).toEqual([7, []]);
  });

  test('from the same value, sent anew after a failure', () => {
    const { sim, send } = setUp({ retries: 0 });
    sim.run(DROP_ANSWER);
    send('m');
    send('m');
    sim.advance(5000);
    expect([sim.partition().highWatermark, sim.summary]).toEqual([3, []]);
  });

  test('after a failure of a client that sends identical batches anyway', () => {
    const { sim, send } = setUp({ retries: 0 });
    send('same', { timestampMs: 1 });
    sim.run(DROP_ANSWER);
    send('same', { timestampMs: 1 });
    send('same', { timestampMs: 1 });
    sim.advance(5000);
    expect([sim.partition().highWatermark, sim.summary]).toEqual([4, []]);
  });

  test.each([
    ['with idempotence', { 'enable.idempotence': true }, DROP_ANSWER],
    [
      'of a request that was refused',
      {},
      { type: 'request.fail', api: 'Produce', errorCode: ErrorCode.NOT_ENOUGH_REPLICAS },
    ],
  ] as const)('from a retry %s', (_name, settings, fault) => {
    const { sim, send } = setUp(settings);
    sim.run(fault);
    send('m');
    sim.advance(5000);
    expect([sim.partition().highWatermark, sim.summary]).toEqual([2, []]);
  });
});

test('a long run of duplicates keeps its count, and a bounded list of ranges', () => {
  const { sim, producer } = setUp({ 'retry.backoff.ms': 1, 'reconnect.backoff.ms': 1 });
  for (let n = 0; n < 1100; n++) {
    sim.run(DROP_ANSWER);
    sim.clock.run(producer.sendAndWait({ topic: 't', value: `${n}` }));
  }
  expect(sim.findings).toMatchObject([{ count: 1100 }]);
  expect(sim.findings[0].ranges.length).toBeLessThanOrEqual(700);
});
