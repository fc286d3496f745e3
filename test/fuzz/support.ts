import fc from 'fast-check';
import { expect } from 'vitest';

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const SEED = Number(process.env.FUZZ_SEED ?? (SECONDS ? Date.now() : 1));

/** So many runs from a fixed seed or, under FUZZ_SECONDS, that long from a new one. A failure prints its seed. */
export function fuzz(numRuns: number) {
  if (!SECONDS) return { seed: SEED, numRuns };
  const reporter = (run) => {
    if (run.failed) throw new Error(fc.defaultReportMessage(run), { cause: run.errorInstance });
    process.stdout.write(`${run.numRuns} runs from seed ${SEED}: ${expect.getState().currentTestName}\n`);
  };
  return {
    seed: SEED,
    numRuns: 2 ** 31,
    interruptAfterTimeLimit: SECONDS * 1000,
    endOnFailure: true,
    reporter,
  };
}

/** Spread evenly, where fast-check's own numbers favour the ends. It is taken modulo a length. */
export const places = fc.noBias(fc.nat());

/** Each overwrites, inserts or removes some items, or cuts the rest off. */
export const editsOf = <T>(items: fc.Arbitrary<T[]>) =>
  fc.array(fc.record({ at: places, removed: fc.constantFrom(0, 1, 1, 1, 1, 4, 4, 20, Infinity), items }), {
    minLength: 1,
    maxLength: 3,
  });

export const edited = (original, edits) =>
  edits.reduce(
    (list, { at, removed, items }) => list.toSpliced(at % (list.length + 1), removed, ...items),
    [...original],
  );

const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 0x7f, 0x80, 0xff));
export const byteEdits = editsOf(
  fc
    .constantFrom(0, 1, 1, 1, 4, 4)
    .chain((length) => fc.array(byte, { minLength: length, maxLength: length })),
);

export const ODD = [null, -1, 0, 0.5, 2 ** 53 - 1, '', 'x', '__proto__', true, [], [null], {}, undefined];

/** Every place within a value, as its holder and its name there. */
export const slotsIn = (value) =>
  typeof value === 'object' && value && !Buffer.isBuffer(value)
    ? Object.keys(value).flatMap((key) => [[value, key], ...slotsIn(value[key])])
    : [];

export function withOddJson(json: string, at: number, odd: unknown) {
  const root = [JSON.parse(json)];
  const slots = slotsIn(root);
  const [parent, key] = slots[at % slots.length];
  parent[key] = odd;
  return JSON.stringify(root).slice(1, -1);
}

/** How a bug shows in a message that should have named the input's mistake. */
export const OUR_OWN_ERROR = /error of its own|stopped by an error|is not a function|Cannot read properties/;
