import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { LiveClock } from '../../src/main/runtime/live-clock.ts';
import { Process } from '../../src/main/runtime/process.ts';
import { Signal, until } from '../../src/main/runtime/signal.ts';
import { all, sleep, start, wait } from '../../src/main/runtime/task.ts';
import { VirtualClock } from '../../src/main/runtime/virtual-clock.ts';

describe('the virtual clock', () => {
  it('fires the timers that were not cancelled, by due time and then by creation', () => {
    fc.assert(
      fc.property(
        fc.array(fc.record({ delayMs: fc.nat(20), cancelled: fc.boolean() }), { size: 'large' }),
        (plans) => {
          const clock = new VirtualClock();
          const fired = [];
          const timers = plans.map(({ delayMs }, index) => clock.after(delayMs, () => fired.push(index)));
          timers.forEach((timer, index) => plans[index].cancelled && timer.cancel());
          clock.advance(20);
          const kept = [...plans.keys()].filter((index) => !plans[index].cancelled);
          expect(fired).toEqual(kept.sort((a, b) => plans[a].delayMs - plans[b].delayMs));
        },
      ),
      { seed: 1 },
    );
  });
});

describe('the live clock', () => {
  it('does not count the hours that the machine slept', () => {
    const clock = new LiveClock();
    const timer = clock.after(9_000, () => {});
    const beforeMs = clock.nowMs();
    const awake = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 8 * 3_600_000);
    const sleptMs = clock.nowMs() - beforeMs;
    awake.mockRestore();
    timer.cancel();
    clock.stop();
    expect(sleptMs).toBeLessThan(9_000);
  });

  it("fires a timer that fell due during other work without waiting for Node's own", async () => {
    const stuck = vi.spyOn(globalThis, 'setTimeout').mockReturnValue(undefined);
    const clock = new LiveClock();
    const fired = new Promise((resolve) => clock.after(1, () => resolve('fired')));
    stuck.mockRestore();
    clock.soon(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5));
    expect(await fired).toBe('fired');
  });

  it('lets other work in while events keep causing events', async () => {
    const clock = new LiveClock();
    let spinning = true;
    let turns = 0;
    const spin = () => spinning && (turns++, clock.soon(spin));
    spin();
    await new Promise((resolve) => setTimeout(resolve, 1));
    spinning = false;
    expect(turns).toBeGreaterThan(1);
  });
});

describe('a process', () => {
  it('holds its events while frozen, and has them in order when thawed', () => {
    const clock = new VirtualClock();
    const process = new Process(clock, 0);
    const seen = [];
    process.after(2, () => seen.push('second'));
    process.after(1, () => seen.push('first'));
    const cancelled = process.after(3, () => seen.push('cancelled'));
    process.freeze();
    clock.advance(10);
    cancelled.cancel();
    expect(seen).toEqual([]);
    process.thaw();
    expect(seen).toEqual(['first', 'second']);
  });

  it('never resumes a task once killed', () => {
    const clock = new VirtualClock();
    const process = new Process(clock, 0);
    const done = vi.fn();
    start(sleep(process, 5), done);
    process.kill();
    clock.advance(10);
    expect(done).not.toHaveBeenCalled();
  });
});

describe('tasks', () => {
  it('run any number of waits that end at once', () => {
    function* count() {
      let total = 0;
      for (let turn = 0; turn < 100_000; turn++) total += yield* wait((resume) => resume(1));
      return total;
    }
    expect(new VirtualClock().run(count())).toBe(100_000);
  });

  it('give their results in order, or the first failure', () => {
    const clock = new VirtualClock();
    function* after(delayMs, value) {
      yield* sleep(clock, delayMs);
      if (value instanceof Error) throw value;
      return value;
    }
    expect(clock.run(all([after(9, 'a'), after(1, 'b')]))).toEqual(['a', 'b']);
    expect(() => clock.run(all([after(9, new Error('late')), after(1, new Error('early'))]))).toThrow(
      'early',
    );
  });

  it('wait on a signal until their condition holds or their time is up', () => {
    const clock = new VirtualClock();
    const signal = new Signal();
    let count = 0;
    new Process(clock, 0).every(
      () => 10,
      () => (count++, signal.notify()),
    );
    expect(clock.run(until(clock, [signal], () => count === 3, 100))).toBe(true);
    expect(clock.nowMs()).toBe(30);
    expect(clock.run(until(clock, [signal], () => false, 100))).toBe(false);
    expect(clock.nowMs()).toBe(130);
  });
});
