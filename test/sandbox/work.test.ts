import { expect, test } from 'vitest';
import { Random } from '../../src/main/runtime/random.ts';
import { VirtualClock } from '../../src/main/runtime/virtual-clock.ts';
import { preloadSandbox } from '../../src/main/sandbox/load.ts';
import { UserFunction } from '../../src/main/sandbox/user-function.ts';
import { PARTITIONER } from '../../src/main/world/producers/code-kinds.ts';

const LAYOUT = { topic: 't', partitionCount: 3, availablePartitions: [0, 1, 2] };

async function answers(code, count = 1, clock = new VirtualClock()) {
  await preloadSandbox();
  const partitioner = new UserFunction(PARTITIONER, code, clock, new Random(1));
  const given = clock.run(partitioner.runAll(LAYOUT, Array(count).fill('k')));
  partitioner.dispose();
  return given;
}

test('correct code is not stopped when the machine stalls in the middle of it', async () => {
  const clock = new VirtualClock();
  clock.wallMs = () => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
    return 2;
  };
  expect(await answers('() => Date.now()', 1, clock)).toEqual([2]);
});

test('long built-in calls end a slice early, and do not add up to an overrun', async () => {
  const given = await answers('() => Array(2 ** 18).indexOf(1) + 2', 250);
  expect(given).toEqual(Array(250).fill(1));
});

test.each([
  'for (;;) new Uint8Array(8e6)',
  'const bytes = new Uint8Array(4e6); for (;;) bytes.slice()',
  '"a".repeat(1e6).indexOf("a".repeat(1e5) + "b")',
  'let tree = []; for (let i = 0; i < 40; i++) tree = [tree, tree]; tree.flat(40)',
])('work that takes hardly any steps is stopped: %s', async (body) => {
  const [error] = await answers(`function partition() { ${body} }`);
  expect(error.message).toMatch('a built-in function worked too long');
});

test('an answer is blamed on its own line, after others from other lines', async () => {
  const code = 'let n = 0;\nfunction partition() {\n  if (n++ % 3 === 0) return 0;\n  return 7;\n}';
  expect((await answers(code, 5)).map((answer) => answer.line ?? answer)).toEqual([0, 4, 4, 0, 4]);
});
