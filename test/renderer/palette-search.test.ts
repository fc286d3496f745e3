import { expect, test } from 'vitest';
import { search } from '../../src/renderer/palette/search.ts';

const ENTRIES = [
  { kind: 'Fault', subject: 'Broker 10', label: 'Kill' },
  { kind: 'Fault', subject: 'Broker 1', label: 'Kill' },
  { kind: 'Topic', subject: 'orders', label: 'Delete…' },
  { kind: 'Topic', label: 'orders-archive' },
  { kind: 'Topic', label: 'orders' },
  { kind: '集群', label: '新建集群…' },
];
const found = (query: string) =>
  search(ENTRIES, query).map(({ subject = '', label }) => `${subject} ${label}`.trim());

test('words match in any order and letter case, and whole words come first', () => {
  expect(found(' KILL  1 broker')).toEqual(['Broker 1 Kill', 'Broker 10 Kill']);
});

test('a name alone leads to the thing, and never first to an action on it', () => {
  expect(found('orders')).toEqual(['orders', 'orders Delete…', 'orders-archive']);
  expect(found('ord')[0]).toBe('orders');
});

test('an entry is found by its kind, and by part of a Chinese phrase', () => {
  expect(found('fault')).toHaveLength(2);
  expect(found('新建')).toEqual(['新建集群…']);
});

test('actions on things wait for a query', () => {
  expect(found('')).toEqual(['orders-archive', 'orders', '新建集群…']);
});
