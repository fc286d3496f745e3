import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Axis, FOLD_CELLS, isFold } from '../../src/renderer/partitions/axis.ts';
import { parseOffset, parseTime } from '../../src/renderer/records/parse.ts';
import { hexDumpOf, indentedJsonOf } from '../../src/renderer/records/payload.ts';

const text = (data: string) =>
  ({ encoding: 'utf8', data, sizeBytes: data.length, truncated: false }) as const;

test('an axis covers every offset once, has an edge at each landmark, and fits its room', () => {
  const landmarks = fc.array(fc.oneof(fc.nat(30), fc.nat(10_000_000)), { minLength: 1, maxLength: 10 });
  const holds = fc.property(landmarks, (offsets) => {
    const { columns } = new Axis(offsets, 30);
    const edges = [Math.min(...offsets), ...columns.map(({ endOffset }) => endOffset)];
    expect(columns.map(({ startOffset }) => startOffset)).toEqual(edges.slice(0, -1));
    expect(edges).toEqual(expect.arrayContaining(offsets));
    expect(columns.reduce((sum, column) => sum + (isFold(column) ? FOLD_CELLS : 1), 0)).toBeLessThanOrEqual(
      30,
    );
    expect(columns.some(isFold)).toBe(edges.at(-1) - edges[0] > 30);
  });
  fc.assert(holds, { seed: 1 });
});

test('JSON is indented as JSON.stringify would, with its numbers and names untouched', () => {
  const holds = fc.property(fc.array(fc.jsonValue()), (value) => {
    expect(indentedJsonOf(text(JSON.stringify(value, null, '\t')))).toBe(JSON.stringify(value, null, 2));
  });
  fc.assert(holds, { seed: 1 });
  expect(indentedJsonOf(text('{"id":9007199254740993,"id":1.10}'))).toBe(
    '{\n  "id": 9007199254740993,\n  "id": 1.10\n}',
  );
  expect(indentedJsonOf(text('{"id":'))).toBeUndefined();
});

test('a hex dump has the bytes of the text', () => {
  expect(hexDumpOf(text('a中'))).toMatch(/^000000 {2}61 e4 b8 ad +a\.\.\.$/);
});

test('times and offsets are read as people type them, or not at all', () => {
  const dayMs = new Date(2025, 2, 1, 9).getTime();
  const ms = new Date(2025, 2, 1, 14, 30).getTime();
  const typed = [
    '2025-03-01 14:30:00.000',
    '2025/3/1T14:30',
    ' 14:30 ',
    '１４：３０',
    String(ms),
    new Date(ms).toISOString(),
  ];
  for (const each of typed) expect(parseTime(each, dayMs), each).toBe(ms);
  expect(parseTime('14:30:01.5', dayMs)).toBe(ms + 1500);
  expect(parseTime('2025-03-02', dayMs)).toBe(new Date(2025, 2, 2).getTime());
  for (const each of ['', 'noon', '25:00', '14:61', '2025-02-30', '1740839400', '1960-01-01'])
    expect(parseTime(each, dayMs), each).toBeUndefined();
  expect(['1200', '1,200', ' 1 200 ', '-1', '1.5', '1,2'].map(parseOffset)).toEqual([
    1200,
    1200,
    1200,
    undefined,
    undefined,
    undefined,
  ]);
});
