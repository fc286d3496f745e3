import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { StatePublisher } from '../../src/main/workbench/state-publisher.ts';
import { applyDelta, deltaOf } from '../../src/shared/delta.ts';

let state, read, publisher;

beforeEach(() => {
  vi.useFakeTimers();
  state = { count: 0 };
  read = vi.fn(() => state);
  publisher = new StatePublisher(read);
});
afterEach(() => vi.useRealTimers());

function watch(left) {
  const heard = [];
  let held;
  const ask = (seen) =>
    publisher.next({ seen, now: false }, left).then(({ revision, delta }) => {
      held = applyDelta(held, delta);
      heard.push(held.count);
      ask(revision);
    });
  ask(0);
  return heard;
}

async function changeEveryMs(times) {
  for (let i = 0; i < times; i++) {
    state = { count: state.count + 1 };
    publisher.invalidate();
    await vi.advanceTimersByTimeAsync(1);
  }
}

test('a thousand changes in a second are published about ten times, ending with the last', async () => {
  const heard = watch();
  await changeEveryMs(1000);
  await vi.advanceTimersByTimeAsync(1000);
  expect(heard).toHaveLength(11);
  expect(heard.at(-1)).toBe(1000);
});

test('the state is read only while somebody watches', async () => {
  await changeEveryMs(500);
  expect(read).not.toHaveBeenCalled();

  const page = new AbortController();
  const heard = watch(page.signal);
  await vi.advanceTimersByTimeAsync(5000);
  page.abort();
  await changeEveryMs(500);
  expect(heard).toEqual([500]);
  expect(read).toHaveBeenCalledOnce();
});

test('a state that came out the same is not published again, but a newcomer gets it', async () => {
  const first = watch();
  await vi.advanceTimersByTimeAsync(500);
  publisher.invalidate();
  const second = watch();
  await vi.advanceTimersByTimeAsync(500);
  expect([first, second]).toEqual([[0], [0]]);
});

test('a delta turns any JSON value into any other', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 0, 1, 'a'),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('a', 'length', 'is', '__proto__', 'constructor'), tie('value')),
    ),
  }));
  const copy = (json) => JSON.parse(JSON.stringify(json));
  const holds = fc.property(value, value, (before, after) => {
    const delta = deltaOf(copy(before), after);
    expect(copy(delta ? applyDelta(copy(before), copy(delta)) : before)).toEqual(copy(after));
    expect(deltaOf(copy(after), after)).toBeUndefined();
  });
  fc.assert(holds, { seed: 1, numRuns: 2000 });
});

test('a watcher that keeps up is sent only what changed, even of an object that the engine reuses', async () => {
  state = { count: 0, topics: [{ name: 'a' }, { name: 'b' }] };
  const { revision } = await publisher.next({ seen: 0, now: true });
  state.topics[1].name = 'c';
  const { delta } = await publisher.next({ seen: revision, now: true });
  expect(delta).toEqual({
    within: [['topics', { within: [['1', { within: [['name', { is: 'c' }]] }]], length: 2 }]],
  });
});
