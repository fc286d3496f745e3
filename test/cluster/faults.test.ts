import { describe, expect, it } from 'vitest';
import { ErrorCode } from '../../src/main/protocol/errors.ts';
import { clusterCommandSchema } from '../../src/shared/cluster/commands.ts';
import { clusterSpecSchema } from '../../src/shared/cluster/spec.ts';
import { failureOf } from '../../src/shared/outcome.ts';
import { OnePartition, TOPIC, values } from '../support/one-partition.ts';
import { produce } from '../support/raw-produce.ts';

const states = (lab) => lab.cluster.status().brokers.map(({ state }) => state);

describe('a request trap', () => {
  it('answers with the chosen error, carries nothing out, and is used up', () => {
    const lab = new OnePartition();
    lab.command({ type: 'request.fail', api: 'Produce', errorCode: ErrorCode.CORRUPT_MESSAGE, count: 2 });
    expect(['a', 'b', 'c'].map((value) => produce(lab, 0, value).errorCode)).toEqual([2, 2, 0]);
    expect([lab.logOf(0).slice(5), lab.cluster.status().faults]).toEqual([['c'], []]);
  });

  it.each([
    ['request', []],
    ['response', ['m']],
  ])('loses the %s, and the connection with it', (lose, written) => {
    const lab = new OnePartition();
    lab.command({ type: 'request.drop', api: 'Produce', lose });
    expect(() => produce(lab, 0, 'm')).toThrow('disconnected');
    expect(lab.logOf(0).slice(5)).toEqual(written);
  });

  it('waits for its own broker and client', () => {
    const lab = new OnePartition();
    lab.command({ type: 'request.fail', api: 'Produce', errorCode: 2, nodeId: 1 });
    lab.command({ type: 'request.fail', api: 'Produce', errorCode: 2, clientId: 'somebody-else' });
    expect([produce(lab, 0, 'm').errorCode, lab.cluster.status().faults.length]).toEqual([0, 2]);
  });

  it("can silence a broker's heartbeats", () => {
    const lab = new OnePartition();
    lab.command({
      type: 'request.drop',
      api: 'BrokerHeartbeat',
      lose: 'request',
      clientId: 'broker-0',
      count: 100,
    });
    lab.untilLeader(1);
    expect(lab.eventsOf('broker-fenced')).toMatchObject([{ brokerId: 0 }]);
  });
});

describe('a link', () => {
  it('that is slow adds its delay to each crossing', () => {
    const lab = new OnePartition();
    lab.command({ type: 'net.delay', from: 0, to: 2, delayMs: 300, bothWays: false });
    lab.advance(2_000);
    const startMs = lab.clock.nowMs();
    produce(lab, 0, 'm');
    expect(lab.clock.nowMs() - startMs).toBeGreaterThan(300);
    expect(lab.clock.nowMs() - startMs).toBeLessThan(620);
  });

  it('that is cut one way lets a request in and keeps its answer back', () => {
    const lab = new OnePartition();
    lab.command({ type: 'net.cut', from: 0, to: 'clients', bothWays: false });
    expect(() => produce(lab, 0, 'm5')).toThrow('timed-out');
    expect(lab.logOf(2)).toEqual(values(0, 6));
  });
});

it('powers a whole rack off and on', () => {
  const lab = new OnePartition({ racks: ['a', 'a', 'b'] });
  lab.command({ type: 'rack.act', action: 'power-off', rack: 'a' });
  expect(states(lab)).toEqual(['powered-off', 'powered-off', 'running']);
  lab.advance(10_000);
  expect(produce(lab, 2, 'm').errorCode).toBe(ErrorCode.NOT_ENOUGH_REPLICAS);
  lab.command({ type: 'rack.act', action: 'start', rack: 'a' });
  expect(states(lab)).toEqual(['running', 'running', 'running']);
});

it('refills a wiped broker from the leader', () => {
  const lab = new OnePartition();
  lab.act('wipe', 0);
  expect(lab.logOf(0)).toEqual([]);
  lab.act('start', 0);
  lab.untilInSync();
  expect([lab.state.leader, lab.logOf(0)]).toEqual([1, values(0, 5)]);
});

it.each([
  [{ type: 'node.act', action: 'kill', nodeId: 7 }, 'There is no broker 7. The brokers are 0, 1, 2.'],
  [{ type: 'rack.act', action: 'kill', rack: 'z' }, 'There is no rack "z".'],
  [{ type: 'net.stall', nodeId: 100 }, 'There is no broker 100.'],
  [{ type: 'net.cut', from: 1, to: 1 }, 'two different ends'],
  [{ type: 'net.cut', from: 'outside', to: 100 }, 'one end of a link must be a broker'],
  [{ type: 'net.delay', from: 'clients', to: 'outside', delayMs: 1 }, 'one end of a link must be a broker'],
  [{ type: 'request.drop', api: 'Produce', nodeId: 100, lose: 'request' }, '"Produce" to node 100'],
  [{ type: 'request.fail', api: 'BrokerHeartbeat', nodeId: 1, errorCode: 41 }, '"BrokerHeartbeat" to node 1'],
  [{ type: 'request.drop', api: 'Prodoose', lose: 'request' }, 'There is no request "Prodoose"'],
  [{ type: 'request.fail', api: 'Fetch', errorCode: 9_999 }, "9999 is not one of Kafka's error codes."],
  [{ type: 'replica.rebuild', nodeId: 1, topic: TOPIC, partition: 0 }, 'no damaged replica of t-0'],
  [{ type: 'broker.remove', nodeId: 1 }, "No running broker can take broker 1's replicas of t."],
])('refuses %j', (command, message) => {
  const lab = new OnePartition();
  const before = lab.cluster.status();
  expect(() => lab.command(command)).toThrow(message);
  expect(lab.cluster.status()).toEqual(before);
});

it.each([
  [
    { type: 'net.delay', from: 0, to: 1, delayMs: 0 },
    'A delay in milliseconds must be a whole number from 1 to 600000.',
  ],
  [
    { type: 'net.delay', from: 0, to: 1, delayMs: 1e20 },
    'A delay in milliseconds must be a whole number from 1 to 600000.',
  ],
  [{ type: 'net.cut', from: 0, to: '' }, "A link's end needs a name."],
  [{ type: 'net.cut', from: -1, to: 0 }, "A node's id must be a whole number of at least 0."],
  [{ type: 'net.stall', nodeId: 1.5 }, "A node's id must be a whole number of at least 0."],
  [
    { type: 'request.drop', api: 'Fetch', lose: 'request', count: 0 },
    'The count of requests must be a whole number of at least 1.',
  ],
  [{ type: 'broker.add', rack: 'r'.repeat(65) }, "A rack's name has at most 64 characters."],
])('says in its own words what is out of range in %j', (command, message) => {
  expect(failureOf(clusterCommandSchema.safeParse(command).error).message).toBe(message);
});

it('says which ports a cluster can start from', () => {
  const { error } = clusterSpecSchema.safeParse({ racks: ['a'], port: 70_000 });
  expect(failureOf(error).message).toBe('The first port must be a whole number from 0 to 65503.');
});
