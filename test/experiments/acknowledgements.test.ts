import { describe, expect, it } from 'vitest';
import { OnePartition, values } from '../support/one-partition.ts';

const FIRST_FIVE = values(0, 5);

describe('a produce request that is dropped after the socket write', () => {
  function dropOne(acks) {
    const lab = new OnePartition();
    lab.command({ type: 'request.drop', api: 'Produce', lose: 'request' });
    const { offset } = lab.producer({ acks }).sendAndWait('m');
    lab.advance(60_000);
    return { offset, log: lab.logOf(0) };
  }

  it('is reported as a success with acks=0, and is absent', () => {
    expect(dropOne(0)).toEqual({ offset: -1, log: FIRST_FIVE });
  });

  it('is sent again with acks=all', () => {
    expect(dropOne('all')).toEqual({ offset: 5, log: [...FIRST_FIVE, 'm'] });
  });
});

describe('a leader that crashes before its stalled followers fetch', () => {
  function crash(acks) {
    const lab = new OnePartition();
    const { seen } = lab.reader();
    lab.stall(1, 2);
    const outcome = lab.producer({ acks }).send('m');
    lab.advance(1_000);
    const beforeCrash = { offset: outcome.offset, log: lab.logOf(0) };
    lab.act('kill', 0);
    lab.heal();
    lab.untilLeader(1);
    lab.act('start', 0);
    lab.untilInSync();
    lab.advance(5_000);
    return { lab, seen, outcome, beforeCrash };
  }

  it('loses what it acknowledged under acks=1, which no consumer ever saw', () => {
    const { lab, seen, beforeCrash } = crash(1);
    expect(beforeCrash).toEqual({ offset: 5, log: [...FIRST_FIVE, 'm'] });
    expect(lab.eventsOf('leadership-taken').at(-1)).toMatchObject({
      replica: { brokerId: 1 },
      logEndOffset: 5,
    });
    expect(lab.eventsOf('log-truncated')).toMatchObject([
      { replica: { brokerId: 0 }, reason: 'diverged', startOffset: 5, endOffset: 6 },
    ]);
    expect([lab.logOf(0), lab.logOf(1), seen]).toEqual([FIRST_FIVE, FIRST_FIVE, FIRST_FIVE]);
  });

  it('has acknowledged nothing under acks=all, so the producer sends it to the next leader', () => {
    const { lab, seen, outcome, beforeCrash } = crash('all');
    expect([beforeCrash.offset, outcome.offset]).toEqual([undefined, 5]);
    expect([lab.logOf(0), seen]).toEqual([
      [...FIRST_FIVE, 'm'],
      [...FIRST_FIVE, 'm'],
    ]);
  });
});

describe('a producer that is killed after send has returned', () => {
  function kill({ flush }) {
    const lab = new OnePartition();
    const { producer, process, send } = lab.producer({ 'linger.ms': 10_000 });
    const outcome = send('m');
    lab.advance(1_000);
    if (flush) lab.run(producer.flush());
    process.kill();
    lab.advance(60_000);
    return { outcome, log: lab.logOf(0) };
  }

  it('never sends the lingering batch, and never calls back', () => {
    expect(kill({ flush: false })).toEqual({ outcome: {}, log: FIRST_FIVE });
  });

  it('has lost nothing if it flushed first', () => {
    expect(kill({ flush: true })).toMatchObject({ outcome: { offset: 5 }, log: [...FIRST_FIVE, 'm'] });
  });
});

describe('acks=all with the ISR under its minimum', () => {
  function sendAlone() {
    const lab = new OnePartition();
    lab.act('stop', 1, 2);
    const { send, events } = lab.producer();
    return { lab, events, sentAtMs: lab.clock.nowMs(), outcome: send('m') };
  }

  it('is refused until the delivery timeout, appends nothing, and leaves old records readable', () => {
    const { lab, events, sentAtMs, outcome } = sendAlone();
    const { seen } = lab.reader();
    lab.until(() => outcome.error);
    const causes = events.filter(({ type }) => type === 'batch-retrying').map(({ failure }) => failure.code);
    expect(new Set(causes)).toEqual(new Set(['NOT_ENOUGH_REPLICAS']));
    expect(Math.round((outcome.atMs - sentAtMs) / 1_000)).toBe(120);
    expect([lab.logOf(0), seen]).toEqual([FIRST_FIVE, FIRST_FIVE]);
  });

  it('goes through once a follower is back', () => {
    const { lab, outcome } = sendAlone();
    lab.advance(30_000);
    lab.act('start', 1);
    lab.until(() => outcome.atMs);
    expect(outcome.offset).toBe(5);
  });
});

describe('a send that times out while both followers are stalled', () => {
  function timeOut() {
    const lab = new OnePartition();
    const { sendAndWait } = lab.producer();
    lab.stall(1, 2);
    const sentAtMs = lab.clock.nowMs();
    const outcome = sendAndWait('order-7');
    lab.heal();
    lab.untilInSync();
    return { lab, sendAndWait, outcome, waitedMs: outcome.atMs - sentAtMs };
  }

  it('is in the log once, although it was reported failed', () => {
    const { lab, outcome, waitedMs } = timeOut();
    expect(outcome.error).toBeDefined();
    expect(Math.round(waitedMs / 1_000)).toBe(120);
    expect([lab.state.highWatermark, lab.logOf(2)]).toEqual([6, [...FIRST_FIVE, 'order-7']]);
  });

  it('is there twice if the application sends it again, which only its own id can undo', () => {
    const { lab, sendAndWait } = timeOut();
    expect(sendAndWait('order-7').offset).toBe(6);
    const { seen } = lab.reader();
    lab.advance(1_000);
    expect(seen).toEqual([...FIRST_FIVE, 'order-7', 'order-7']);
    expect([...new Set(seen)]).toEqual([...FIRST_FIVE, 'order-7']);
  });
});

describe('a leader that is cut off from the brokers and the controller, but not from its producer', () => {
  function cutOff(acks) {
    const lab = new OnePartition();
    const { send, sendAndWait } = lab.producer({ acks });
    sendAndWait('m5');
    lab.advance(1_000);
    for (const to of [1, 2]) lab.command({ type: 'net.cut', from: 'producer', to });
    lab.command({ type: 'net.isolate', nodeId: 0 });
    const outcomes = [send('m6')];
    const failoverMs = lab.untilLeader(1);
    outcomes.push(send('m7'));
    lab.advance(5_000);
    const whileCut = {
      offsets: outcomes.map(({ offset }) => offset),
      roles: lab.state.logs.map(({ role }) => role),
    };
    lab.heal();
    lab.untilInSync();
    lab.until(() => outcomes.every(({ atMs }) => atMs));
    return { lab, failoverMs, whileCut };
  }

  it('goes on acknowledging acks=1 writes after it is replaced, and cuts them all on healing', () => {
    const { lab, failoverMs, whileCut } = cutOff(1);
    expect(failoverMs).toBeGreaterThanOrEqual(7_000);
    expect(failoverMs).toBeLessThanOrEqual(9_010);
    expect(whileCut).toEqual({ offsets: [6, 7], roles: ['leader', 'leader', 'follower'] });
    expect([lab.logOf(0), lab.logOf(1)]).toEqual([values(0, 6), values(0, 6)]);
  });

  it('acknowledges nothing under acks=all, and the new leader gets each record once', () => {
    const { lab, whileCut } = cutOff('all');
    expect(whileCut.offsets).toEqual([undefined, undefined]);
    expect([lab.logOf(0), lab.logOf(1)]).toEqual([values(0, 8), values(0, 8)]);
  });
});

describe('a steady default producer whose leader goes away', () => {
  function interrupt(action) {
    const lab = new OnePartition();
    const { send } = lab.producer();
    const outcomes = values(5, 205).map((value, index) => {
      if (index === 20) lab.act(action, 0);
      lab.advance(100);
      return send(value);
    });
    lab.until(() => outcomes.every(({ atMs }) => atMs));
    const pauseMs = Math.max(...outcomes.slice(1).map(({ atMs }, index) => atMs - outcomes[index].atMs));
    return { lab, pauseMs, offsets: outcomes.map(({ offset }) => offset) };
  }

  it('waits out the session after a crash, with no loss and no duplicate', () => {
    const { lab, pauseMs, offsets } = interrupt('kill');
    expect(pauseMs).toBeGreaterThanOrEqual(7_000);
    // The session, and at most one longest backoff with its jitter.
    expect(pauseMs).toBeLessThanOrEqual(9_000 + 1_300);
    expect(offsets).toEqual(Array.from({ length: 200 }, (_, index) => 5 + index));
    expect(lab.logOf(1)).toEqual(values(0, 205));
  });

  it('hardly pauses for a controlled shutdown, and the preferred leader is back within five minutes', () => {
    const { lab, pauseMs } = interrupt('stop');
    expect(pauseMs).toBeLessThan(500);
    expect(lab.logOf(1)).toEqual(values(0, 205));
    lab.act('start', 0);
    lab.untilInSync();
    expect(lab.state.leader).toBe(1);
    expect(lab.untilLeader(0)).toBeLessThanOrEqual(300_000);
    expect(lab.eventsOf('leader-elected').at(-1).election).toBe('preferred');
  });
});
