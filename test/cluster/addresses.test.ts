import { expect, it } from 'vitest';
import { OnePartition, values } from '../support/one-partition.ts';

it('is reached by the built-in clients when it advertises an IPv6 address', () => {
  const lab = new OnePartition({ advertisedHost: '::1' });
  expect(lab.logOf(2)).toEqual(values(0, 5));
  expect(lab.bootstrap).toBe('[::1]:9092,[::1]:9093,[::1]:9094');
});
