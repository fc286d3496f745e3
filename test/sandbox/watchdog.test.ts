import { expect, test } from 'vitest';
import { Interpreter, WATCHDOG_MS } from '../../src/main/sandbox/interpreter.ts';

/** Real time passes and the thread gets no CPU, as on a starved machine. */
const starve = (durationMs: number) => () =>
  void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, durationMs);

test('the watchdog waits longer for a thread that is starved of CPU, but not for ever', async () => {
  const interpreter = await Interpreter.load();
  for (let turn = 0; turn < 20; turn++) interpreter.watch(starve(50));
  expect(interpreter.watch(starve(1.5 * WATCHDOG_MS))).toBe(true);
  expect(interpreter.watch(starve(Infinity))).toBe(false);
}, 60_000);
