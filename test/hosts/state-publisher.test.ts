import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { StatePublisher } from '../../src/main/workbench/state-publisher.ts';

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
  const ask = (seen) =>
    publisher.next(seen, left).then(({ revision, state }) => {
      heard.push(state.count);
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
