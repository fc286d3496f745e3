import { describe, expect, test } from 'vitest';
import { Random } from '../../src/main/runtime/random.ts';
import { VirtualClock } from '../../src/main/runtime/virtual-clock.ts';
import { preloadSandbox } from '../../src/main/sandbox/load.ts';
import { UserFunction } from '../../src/main/sandbox/user-function.ts';
import { PARTITIONER } from '../../src/main/world/producers/code-kinds.ts';
import { PARTITIONER_TEMPLATES } from '../../src/shared/actors/code-templates.ts';
import { CodeError } from '../../src/shared/code-error.ts';

async function load(code, seed = 1) {
  await preloadSandbox();
  const clock = new VirtualClock();
  const partitioner = new UserFunction(PARTITIONER, code, clock, new Random(seed));
  clock.run(partitioner.load());
  return partitioner;
}

function decide(partitioner, keys, partitionCount = 3) {
  const context = { topic: 't', partitionCount, availablePartitions: [0, 2] };
  return partitioner.runSlice(
    context,
    keys.map((key) => [key, 'v']),
  );
}

async function answers(code, keys, partitionCount?) {
  const partitioner = await load(code);
  const given = decide(partitioner, keys, partitionCount);
  partitioner.dispose();
  return given;
}

async function failure(code) {
  const [error] = await answers(code, ['k']).catch((thrown) => [thrown]);
  expect(error).toBeInstanceOf(CodeError);
  return error;
}

describe('templates', () => {
  test('phone numbers go by prefix, and to 0 unless the topic has three partitions', async () => {
    const { code } = PARTITIONER_TEMPLATES['phone-prefix'];
    const keys = ['13512345678', '13812345678', '13012345678', '18612345678', '', null, 'constructor'];
    expect(await answers(code, keys)).toEqual([0, 1, 2, 0, 0, 0, 0]);
    expect(await answers(code, keys, 4)).toEqual([0, 0, 0, 0, 0, 0, 0]);
  });

  test('round robin keeps its count and passes over partitions with no leader', async () => {
    expect(await answers(PARTITIONER_TEMPLATES['round-robin'].code, ['a', 'a', 'a'])).toEqual([0, 2, 0]);
  });
});

test.each([
  'function route(topic, key) { return key.length }',
  'function (topic, key) { return key.length }',
  '// Mine\nfunction(topic: string, key: string): number { return key.length }',
  '(topic, key) => key.length',
  '(function (topic, key) { return key.length });',
  'const route = (t: string, k: string) => (k.length)',
  'export default function (topic, key) { return key.length }',
  'export default (topic, key) => size(key);\nfunction size(text) { return text.length }',
  'export function route(topic, key) { return key.length }',
  'export const size = (text) => text.length;\nexport const route = (topic, key) => size(key);',
  'module.exports = (topic, key) => key.length',
  'function route(topic, key) { return size(key) }\nfunction size(text) { return text.length }',
  'const make = () => (t, k) => k.length;\nconst partitioner = make();',
  'import type { Cluster } from "kafka";\nenum Size { Two = 2 }\nfunction partition() { return Size.Two }',
  '\uFEFFfunction partition(topic, key) {\r\n  console.log(key);\r\n  return(key.length) // done\r\n}',
  'function partition() { let n = 0; a: for (;;) for (;;) { if (++n < 2) continue a; break a } do n++; while (0); return n - 1 }',
])('the function is found in %j', async (code) => {
  expect(await answers(code, ['ab'])).toEqual([2]);
});

test.each([
  ['function partition() {\n  return 1 +;\n}', /^Syntax error/, 2],
  ['let a;\n\nlet a;', /^Syntax error.*already been declared/, 3],
  ['const answer = 1;', /^Write a function/, 1],
  ['\nmissing();\nfunction partition() {}', /ReferenceError.*missing/, 2],
  ['type K = {\n  a: 1\n};\nfunction partition(topic, key: K) {\n  return key.a.b;\n}', /TypeError/, 5],
  ['function partition() {\n\n  throw new Error("no");\n}', /^Error: no\.$/, 3],
  ['function partition() {\n\n  throw "no";\n}', /threw the text "no"/, 3],
  ['function partition(t, k) {\n  if (!k) return 0;\n  return 3;\n}', /returned 3, .* from 0 to 2/, 3],
  ['const one = () => 1;\nconst partition = () =>\n  one() / 2;', /returned 0\.5/, 3],
  ['function partition() {\n  return -1;\n}', /returned -1/, 2],
  ['function partition() {\n  return "1";\n}', /returned the text "1"/, 2],
  ['\nfunction partition() {\n}', /returned undefined/, 2],
  ['async function partition() {\n  return 1;\n}', /returned a promise/, 2],
  ['function partition() {\n  let i = 0;\n  while (true) {}\n}', /million steps/, 3],
  ['function partition() {\n  for (;;) {\n    for (let i = 0; i < 9; i++);\n  }\n}', /million steps/, 2],
  ['function partition() {\n  for (;;)\n    try { for (;;); } catch {}\n}', /million steps/, 3],
  ['\nwhile (true);\nfunction partition() {}', /million steps/, 2],
  ['function partition() {\n  return /(a+)+$/.test("a".repeat(50) + "b");\n}', /million steps/, 2],
  ['function partition() {\n  return partition() + 1;\n}', /stack overflow/, 2],
  [
    'const kept = [];\nfunction partition() {\n  for (;;) kept.push(new ArrayBuffer(1e6));\n}',
    /out of memory/,
    3,
  ],
  ['\nfunction partition() {\n  return Array(2 ** 32 - 1).indexOf(1);\n}', /was stopped/, 2],
  ['function partition() {\n  for (;;) Array(2 ** 24).indexOf(1);\n}', /was stopped/, 2],
  ['import { readFileSync } from "fs";\nexport default () => readFileSync("x");', /no modules/, 1],
  ['function partition() {\n  return process.pid;\n}', /'process' is not defined/, 2],
])('%j fails at its line, and other code still runs', async (code, message, line) => {
  const error = await failure(code);
  expect(error.message).toMatch(message);
  expect(error.line).toBe(line);
  expect(await answers('() => new Uint8Array(5e6).length % 3', ['k'])).toEqual([2]);
});

test('keys arrive whole, with null apart from empty', async () => {
  const code = '(topic, key) => (key === null ? 9 : key.length)';
  expect(await answers(code, [null, '', 'a\0b', '中文'], 10)).toEqual([9, 0, 3, 2]);
});

test('time and randomness come from the runtime, so a seed replays', async () => {
  const draws = async (seed) =>
    decide(await load('() => Math.floor(Math.random() * 1e6)', seed), ['a', 'b'], 1e6);
  expect(await draws(1)).toEqual(await draws(1));
  expect(await draws(1)).not.toEqual(await draws(2));
  const code = `() => +(Date.now() === +new Date() && Date.now() === ${new VirtualClock().wallMs()})`;
  expect(await answers(code, ['a'])).toEqual([1]);
});

test('slow code answers a long list in slices', async () => {
  const given = await answers('() => { for (let i = 0; i < 2e4; i++); return 1 }', Array(1000).fill('k'));
  expect(given.length).toBeLessThan(10);
  expect(new Set(given)).toEqual(new Set([1]));
});

test.each([
  '() => Array(2 ** 32 - 1).indexOf(1)',
  '() => { for (;;); }',
  'const kept = []; () => { for (;;) kept.push(new ArrayBuffer(1e4)) }',
  'const kept = []; () => { try { for (;;) kept.push(new ArrayBuffer(1e5)) } catch { kept.pop(); return 0 } }',
  '() => { Math.random = Date.now = TextEncoder = Array.prototype.push = null; return 0 }',
])('other code keeps its variables and its memory after %s', async (code) => {
  const counter = await load(
    'const seen = [];\n() => seen.push(new ArrayBuffer(5e6), Math.random(), Date.now()) / 3',
  );
  expect(decide(counter, ['a'], 9)).toEqual([1]);
  decide(await load(code), ['k']);
  expect(decide(counter, ['b', 'c'], 9)).toEqual([2, 3]);
});

test('as many pieces of code as 40 producers can have run side by side', async () => {
  const all = [];
  while (all.length < 320) all.push(await load(`let next = ${all.length};\n() => next++`));
  for (const round of [0, 1])
    expect(all.flatMap((code) => decide(code, ['k'], 1000))).toEqual(all.map((_, index) => index + round));
});
