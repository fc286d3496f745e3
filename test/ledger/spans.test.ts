import fc from 'fast-check';
import { expect, test } from 'vitest';
import { overlaps, put, remove, within, without } from '../../src/main/ledger/spans.ts';

const range = fc
  .tuple(fc.nat(1), fc.nat(20), fc.integer({ min: 1, max: 6 }))
  .map(([leaderEpoch, startOffset, length]) => ({
    leaderEpoch,
    startOffset,
    endOffset: startOffset + length,
  }));
const edits = fc.array(fc.tuple(range, fc.constantFrom('a', 'b', undefined)));

const places = ({ leaderEpoch, startOffset, endOffset }) =>
  Array.from({ length: endOffset - startOffset }, (_, index) => 100 * leaderEpoch + startOffset + index);
const entries = (spans) => spans.flatMap((span) => places(span).map((place) => [place, span.tag]));

test('spans hold what a map of single records would, in the fewest pieces', () => {
  const property = fc.property(edits, range, (changes, probe) => {
    const [spans, model] = [[], new Map()];
    for (const [changed, tag] of changes) {
      if (tag) put(spans, changed, tag);
      else remove(spans, changed);
      for (const place of places(changed)) model.set(place, tag);
    }
    const expected = [...model].filter(([, tag]) => tag).sort(([a], [b]) => a - b);
    const isProbed = ([place]) => places(probe).includes(place);
    expect(entries(within(spans, [probe]))).toEqual(expected.filter(isProbed));
    expect(entries(without(spans, [probe]))).toEqual(expected.filter((entry) => !isProbed(entry)));
    expect(overlaps(spans, probe)).toBe(expected.some(isProbed));
    expect(entries(spans)).toEqual(expected);
    expect(spans).toHaveLength(expected.filter(([place, tag]) => model.get(place - 1) !== tag).length);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
