import { expect, test } from 'vitest';
import { Random } from '../../src/main/runtime/random.ts';
import { VirtualClock } from '../../src/main/runtime/virtual-clock.ts';
import { preloadSandbox } from '../../src/main/sandbox/load.ts';
import { UserFunction } from '../../src/main/sandbox/user-function.ts';
import { PARTITIONER, SERIALIZER } from '../../src/main/world/producers/code-kinds.ts';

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

test('long calls that follow many short ones do not add up to an overrun', async () => {
  const code = 'let n = 0;\nconst partition = () => (n++ < 8 ? 1 : Array(2 ** 23).indexOf(1) + 2)';
  expect(await answers(code, 21)).toEqual(Array(21).fill(1));
});

const MURMUR2 = `const data = new TextEncoder().encode('键'.repeat(20_000)), m = 0x5bd1e995;
  let h = 0x9747b28c ^ data.length;
  for (let i = 0; i + 4 <= data.length; i += 4) {
    let k = Math.imul(data[i] | (data[i + 1] << 8) | (data[i + 2] << 16) | (data[i + 3] << 24), m);
    h = Math.imul(h, m) ^ Math.imul(k ^ (k >>> 24), m);
  }
  return h !== 0`;

test.each([
  [
    'parses a megabyte of JSON',
    `return JSON.parse('[' + '{"id":12345.5,"a":"bc"},'.repeat(45e3) + '1]').length > 1`,
  ],
  [
    'sorts 50,000 texts',
    'return Array.from({ length: 5e4 }, (_, i) => String((i * 7919) % 5e4)).sort()[0] === "0"',
  ],
  ['sorts by a function', 'return Array.from({ length: 2e4 }, Math.random).sort((a, b) => a - b)[0] < 0.5'],
  ['searches 400 kB', 'return /"user":"(\\w+)"/.exec("x".repeat(4e5) + `"user":"ann"`)[1] === "ann"'],
  ['makes 50,000 replacements', 'return "some words ".repeat(25e3).replace(/\\s+/g, "_").endsWith("_")'],
  ['encodes a megabyte', 'return new TextEncoder().encode("é".repeat(5e5)).length === 1e6'],
  ['encodes any text', 'return new TextEncoder().encode("a\\0\\ud83d").join() === "97,0,239,191,189"'],
  ['hashes a long key', MURMUR2],
])('correct code that %s is not stopped', async (_, body) => {
  expect(await answers(`function work() { ${body} }\nconst partition = () => +work()`, 2)).toEqual([1, 1]);
});

test('a serializer may answer with a megabyte of bytes', async () => {
  await preloadSandbox();
  const clock = new VirtualClock();
  const code = '(topic, data) => new TextEncoder().encode(data)';
  const text = 'x'.repeat(2 ** 20);
  const [bytes] = clock.run(new UserFunction(SERIALIZER, code, clock, new Random(1)).runAll('t', [text]));
  expect(String(bytes) === text, String(bytes).slice(0, 200)).toBe(true);
});

test.each([100, 5000, 100_000])(
  'code that keeps every key of %i letters runs out of memory',
  async (length) => {
    await preloadSandbox();
    const clock = new VirtualClock();
    const code = 'let kept;\nconst partition = (topic, key) => ((kept = { key, kept }), 1)';
    const partitioner = new UserFunction(PARTITIONER, code, clock, new Random(1));
    const keys = Array(2e5 / length).fill('k'.repeat(length));
    let failure;
    while (!failure) failure = clock.run(partitioner.runAll(LAYOUT, keys)).find((answer) => answer !== 1);
    expect(failure.message).toBe('The code ran out of memory.');
  },
);

test.each([
  ['a long key', 'key.length', 'k'.repeat(1e6)],
  ['encoded text', 'new TextEncoder().encode("键".repeat(8e4)).length', 'k'],
])('code that has left no room for %s has run out of memory', async (_, work, key) => {
  await preloadSandbox();
  const clock = new VirtualClock();
  const code = `const kept = [new ArrayBuffer(45e4)];
    try { for (;;) kept.push(new ArrayBuffer(1e4)) } catch { kept.shift() }
    const partition = (topic, key) => kept && ${work}`;
  const [error] = clock.run(new UserFunction(PARTITIONER, code, clock, new Random(1)).runAll(LAYOUT, [key]));
  expect(error.message).toBe('The code ran out of memory.');
});
