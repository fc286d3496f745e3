import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../src/shared/user-error.ts';
import { texts } from '../client/bench.ts';
import { pair, partitionsOf, transact, valuesIn } from '../mirror/pair.ts';
import { byteEdits, edited, fuzz, ODD, places, withOddJson } from './support.ts';

const JOURNAL = 'brokerlab-mirror.internal';

const manglings = fc.oneof(fc.record({ edits: byteEdits }), {
  weight: 4,
  arbitrary: fc.record({ at: places, odd: fc.constantFrom(...ODD, 1, 7, 25, 36, 99) }),
});

const AHEAD_OF_EVERY_EPOCH = { at: 1650976987, odd: 36 };

const mangled = (bytes: Buffer, { edits, at, odd }) =>
  edits ? Buffer.from(edited(bytes, edits)) : withOddJson(String(bytes), at, odd);

test('a mirror whose stored progress is mangled refuses to start, or misses no record', () =>
  fc.assert(
    fc.property(manglings, (mangling) => {
      const { a, b, run, advance, mirror } = pair({ racks: ['a'] }, { racks: ['a'] });
      run(a.bench.topic());
      run(transact(a.bench));
      const first = mirror();
      advance(1500);
      first.crash();
      const { key, value } = run(b.bench.read(partitionsOf(JOURNAL))).at(-1);
      run(b.bench.producer().sendAndWait({ topic: JOURNAL, key, value: mangled(value, mangling) }));
      run(a.bench.write(texts(30, 40)));
      let second;
      try {
        second = mirror();
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        return void expect(error.message).toContain('was not written by a mirror');
      }
      advance(8000);
      expect([...new Set(valuesIn(b, 'source.t'))]).toEqual(valuesIn(a, 't'));
      expect(second.status()).toMatchObject({ lag: 0, problem: null });
    }),
    { ...fuzz(25), examples: [[AHEAD_OF_EVERY_EPOCH]] },
  ));
