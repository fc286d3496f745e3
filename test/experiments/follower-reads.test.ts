import { describe, expect, it } from 'vitest';
import { OnePartition, values } from '../support/one-partition.ts';

describe('a consumer that reads from a follower which then stalls', () => {
  function stallItsFollower(settings = {}) {
    const lab = new OnePartition();
    const near = lab.reader({ 'client.rack': 'b', ...settings });
    const other = lab.reader();
    lab.until(() => near.seen.length === 5 && other.seen.length === 5);
    expect(near.events.findLast(({ type }) => type === 'records-polled').brokerId).toBe(1);
    lab.stall(1);
    const { send } = lab.producer();
    for (const value of values(5, 10)) send(value);
    const otherMs = lab.until(() => other.seen.length > 5);
    const nearMs = otherMs + lab.until(() => near.seen.length > 5);
    lab.advance(5_000);
    expect(near.seen).toEqual(values(0, 10));
    return { otherMs, nearMs };
  }

  it('sees nothing new for five minutes, long after the ISR shrank and others went on', () => {
    const { otherMs, nearMs } = stallItsFollower();
    // Counted from the follower's last fetch, which may be half a second before the stall.
    expect(otherMs).toBeGreaterThan(29_500);
    expect(otherMs).toBeLessThan(45_100);
    expect(Math.round(nearMs / 10_000)).toBe(30);
  });

  it('is back sooner with a lower metadata.max.age.ms', () => {
    const { otherMs, nearMs } = stallItsFollower({ 'metadata.max.age.ms': 5_000 });
    expect(nearMs - otherMs).toBeLessThan(6_000);
  });
});
