import { describe, expect, test } from 'vitest';
import { murmur2 } from '../../src/main/client/producer/key-hash.ts';
import { parseOffsetReset, resolveConsumerSettings } from '../../src/shared/settings/consumer.ts';
import { resolveProducerSettings } from '../../src/shared/settings/producer.ts';

describe('idempotence', () => {
  test.each([{ acks: '0' }, { acks: '1' }, { retries: '0' }])(
    'gives way to %j, unless it was asked for',
    (settings) => {
      expect(resolveProducerSettings(settings)['enable.idempotence']).toBe(false);
      expect(() => resolveProducerSettings({ ...settings, 'enable.idempotence': 'true' })).toThrow(
        'The idempotent producer needs',
      );
      expect(() => resolveProducerSettings({ ...settings, 'transactional.id': 'id' })).toThrow(
        'without also enabling idempotence',
      );
    },
  );

  test('must be turned off for more than five requests in flight', () => {
    const settings = { 'max.in.flight.requests.per.connection': '6' };
    expect(() => resolveProducerSettings(settings)).toThrow('at most 5');
    expect(resolveProducerSettings({ ...settings, 'enable.idempotence': 'false' })).toMatchObject({
      'enable.idempotence': false,
    });
  });
});

test('the delivery timeout covers one attempt: the default grows, and a chosen one is refused', () => {
  expect(resolveProducerSettings({ 'linger.ms': '100000' })['delivery.timeout.ms']).toBe(130_000);
  expect(() => resolveProducerSettings({ 'delivery.timeout.ms': '1000' })).toThrow(
    'at least linger.ms + request.timeout.ms',
  );
});

test.each([
  [{ 'enable.auto.commit': 'true' }, 'without a group.id'],
  [{ 'group.id': 'g', 'session.timeout.ms': '3000' }, 'lower than session.timeout.ms'],
  [{ 'group.protocol': 'consumer', 'session.timeout.ms': '9000' }, 'session.timeout.ms cannot be set'],
  [{ 'group.remote.assignor': 'range' }, 'group.remote.assignor cannot be set'],
  [{ 'auto.offset.reset': 'smallest' }, 'earliest, latest, none or by_duration'],
  [{ 'auto.offset.reset': 'by_duration:PT' }, 'earliest, latest, none or by_duration'],
  [{ 'group.ld': 'g' }, 'Unknown consumer config name: group.ld'],
])('a consumer refuses %j', (settings, message) => {
  expect(() => resolveConsumerSettings(settings)).toThrow(message);
});

test("an assignor may be named by Java's class", () => {
  const strategy = 'org.apache.kafka.clients.consumer.CooperativeStickyAssignor, sticky';
  expect(
    resolveConsumerSettings({ 'partition.assignment.strategy': strategy })['partition.assignment.strategy'],
  ).toEqual(['cooperative-sticky', 'sticky']);
});

test('a duration adds up its parts', () => {
  expect(parseOffsetReset('by_duration:P1DT1H1M1.5S')).toBe(90_061_500);
});

test.each([
  ['21', -973932308],
  ['foobar', -790332482],
  ['abc', 479470107],
  ['a-little-bit-long-string', -985981536],
  ['a-little-bit-longer-string', -1486304829],
])("murmur2 of %s is Java's", (key, hash) => {
  expect(murmur2(Buffer.from(key))).toBe(hash);
});
