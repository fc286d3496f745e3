import { describe, expect, test } from 'vitest';
import { ErrorCode } from '../../src/main/protocol/errors.ts';
import { OnePartition, values } from '../support/one-partition.ts';

const NO_IDEMPOTENCE = { 'enable.idempotence': false };
const loseResponse = { type: 'request.drop', api: 'Produce', lose: 'response' };

describe('a retry after a lost response', () => {
  test.each([
    ['stores the record twice, and reports the second copy', NO_IDEMPOTENCE, ['m', 'm'], 6],
    [
      'stores it twice even with one request in flight',
      { ...NO_IDEMPOTENCE, 'max.in.flight.requests.per.connection': 1 },
      ['m', 'm'],
      6,
    ],
    ['stores it once with idempotence, and reports the first copy', {}, ['m'], 5],
  ])('%s', (_, settings, stored, offset) => {
    const lab = new OnePartition();
    lab.command(loseResponse);
    expect(lab.producer(settings).sendAndWait('m').offset).toBe(offset);
    expect(lab.logOf(0).slice(5)).toEqual(stored);
  });
});

describe('a request that times out after its append', () => {
  test.each([
    ['is stored twice', NO_IDEMPOTENCE, ['m', 'm']],
    ['is stored once with idempotence', {}, ['m']],
  ])('%s', (_, settings, stored) => {
    const lab = new OnePartition();
    const { send, events } = lab.producer({ ...settings, 'request.timeout.ms': 2_000 });
    lab.stall(1);
    const outcome = send('m');
    lab.until(() => events.some(({ type }) => type === 'batch-retrying'));
    lab.heal();
    lab.until(() => outcome.atMs);
    expect(outcome.error).toBeUndefined();
    expect(lab.logOf(0).slice(5)).toEqual(stored);
  });
});

describe('when only the first of two batches is refused', () => {
  test.each([
    ['the second overtakes it', NO_IDEMPOTENCE, ['B', 'A']],
    [
      'one request in flight keeps the order',
      { ...NO_IDEMPOTENCE, 'max.in.flight.requests.per.connection': 1 },
      ['A', 'B'],
    ],
    ['idempotence keeps the order', {}, ['A', 'B']],
  ])('%s', (_, settings, stored) => {
    const lab = new OnePartition();
    const { send, sendAndWait } = lab.producer({ ...settings, 'batch.size': 0 });
    sendAndWait('earlier');
    lab.command({ type: 'request.fail', api: 'Produce', errorCode: ErrorCode.NOT_ENOUGH_REPLICAS });
    const outcomes = [send('A'), send('B')];
    lab.until(() => outcomes.every(({ offset }) => offset));
    expect(lab.logOf(0).slice(6)).toEqual(stored);
  });
});

test('idempotence does not cover an application that restarts and sends again', () => {
  const lab = new OnePartition();
  const { send, process } = lab.producer();
  const first = send('m');
  lab.until(() => lab.logOf(0).includes('m'));
  process.kill();
  expect(lab.producer().sendAndWait('m').offset).toBe(6);
  expect(first).toEqual({});
  expect(lab.logOf(0).slice(5)).toEqual(['m', 'm']);
});

describe('a planned change of leader, with no crash', () => {
  test.each([
    ['loses what acks=1 acknowledged above the high watermark', '1', []],
    ['loses nothing under acks=all', 'all', ['m']],
  ])('%s', (_, acks, stored) => {
    const lab = new OnePartition();
    const { send } = lab.producer({ acks });
    lab.stall(1, 2);
    const outcome = send('m');
    lab.until(() => lab.logOf(0).includes('m'));
    lab.act('stop', 0);
    lab.heal();
    lab.act('start', 0);
    lab.untilInSync();
    lab.until(() => outcome.atMs);
    lab.advance(1_000);
    expect(outcome.offset).toBe(5);
    for (const brokerId of [0, 1, 2]) expect(lab.logOf(brokerId).slice(5)).toEqual(stored);
  });
});

test('with acks=all and few retries, every record that a killed leader costs is reported failed', () => {
  const lab = new OnePartition();
  const { send } = lab.producer({ retries: 1, 'request.timeout.ms': 1_000, 'delivery.timeout.ms': 3_000 });
  const outcomes = values(5, 205).map((value, index) => {
    if (index === 50) lab.act('kill', 0);
    lab.advance(100);
    return [value, send(value)] as const;
  });
  lab.until(() => outcomes.every(([, { atMs }]) => atMs));
  const log = lab.logOf(lab.state.leader);
  const { acknowledged, failed } = Object.groupBy(outcomes, ([, { error }]) =>
    error ? 'failed' : 'acknowledged',
  );
  expect(acknowledged.map(([, { offset }]) => log[offset])).toEqual(acknowledged.map(([value]) => value));
  expect(acknowledged.at(-1)[0]).toBe('m204');
  expect(failed.filter(([value]) => !log.includes(value)).length).toBeGreaterThan(10);
});
