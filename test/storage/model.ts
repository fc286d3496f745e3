import { expect } from 'vitest';
import { KafkaError } from '../../src/main/protocol/errors.ts';
import { baseOffsetOf, isControl, lastOffsetOf } from '../../src/main/protocol/records/batch.ts';
import { buildMarker } from '../../src/main/protocol/records/marker.ts';
import { Random } from '../../src/main/runtime/random.ts';
import { describe, ORDERS, Rig } from './support.ts';

const CHANGES = ['write', 'truncate', 'rename', 'delete', 'makeFolder'];

class Crash extends Error {}

/**
 * Drives one log at random and holds it against a plain list of what was appended. The process can die
 * before any change to a file, so also between the steps of a roll, a truncation, a cleaning or a recovery.
 */
export class Model {
  /** Each is `{ startOffset, endOffset, epoch, records, timestampMs, producerId?, sequence?, marker? }`. */
  batches = [];
  /** What no crash may take. */
  flushedOffset = 0;
  epoch = 0;
  /** How many more changes to files the process will live to make. */
  fuse = Infinity;
  /** Set while a truncation is under way. A crash may leave any part of what it was to remove. */
  cuttingTo = Infinity;
  deletedBelow = 0;
  /** The highest that the high watermark has been. */
  committedOffset = 0;
  /** The types of the events so far. */
  seen = new Set();
  #unarmed = false;

  constructor(seed, kind) {
    const random = (this.random = new Random(seed));
    this.compacts = random.below(2) === 0;
    const rig = (this.rig = new Rig(kind, {
      'cleanup.policy': this.compacts ? ['compact'] : ['delete'],
      'segment.bytes': random.pick([300, 800, 5000]),
      'index.interval.bytes': random.pick([0, 200, 4096]),
      'retention.bytes': random.pick([-1, 2000]),
      'min.cleanable.dirty.ratio': 0.01,
      'delete.retention.ms': 2000,
      'file.delete.delay.ms': 1000,
    }));
    rig.brokerSettings = {
      ...rig.brokerSettings,
      'log.initial.task.delay.ms': 1000,
      'log.retention.check.interval.ms': 3000,
      'log.cleaner.backoff.ms': 1000,
      'log.flush.offset.checkpoint.interval.ms': 7000,
    };
    for (const name of CHANGES) {
      const change = rig.files[name].bind(rig.files);
      rig.files[name] = (...parameters) => {
        if (this.fuse-- > 0 || this.#unarmed) return change(...parameters);
        throw new Crash();
      };
    }
  }

  get log() {
    return this.rig.log;
  }

  async run(steps) {
    await this.rig.start();
    this.rig.manager.create(ORDERS);
    const actions = Object.entries({
      append: 40,
      replicate: 15,
      wait: 10,
      flush: 4,
      truncate: 4,
      advanceStart: 1,
      fillDisk: 1,
      lightFuse: 6,
      restart: 3,
      check: 3,
    }).flatMap(([name, weight]) => Array(weight).fill(name));
    for (let step = 0; step < steps; step++) {
      try {
        await this[this.random.pick(actions)]();
      } catch (error) {
        if (error instanceof Crash) await this.#revive(this.random.pick(['kill', 'power cut']));
        else if (!(error instanceof KafkaError && this.rig.disk.full && /no room/.test(error.message)))
          throw error;
      }
      for (const event of this.rig.events) this.seen.add(event.type);
    }
    await this.check();
  }

  append() {
    const { random, rig, log } = this;
    if (random.below(10) === 0) log.epochs.assign(++this.epoch, log.logEndOffset);
    const producerId = random.below(4) - 1;
    const timestampMs = rig.clock.wallMs() - random.below(5000);
    const entry = { startOffset: log.logEndOffset, epoch: this.epoch, producerId, timestampMs };
    let batch;
    if (producerId > 0 && random.below(3) === 0) {
      Object.assign(entry, { marker: random.pick(['commit', 'abort']), records: ['marker'] });
      const committed = entry.marker === 'commit';
      batch = buildMarker({ producerId, producerEpoch: 0, coordinatorEpoch: 0, committed, timestampMs });
    } else {
      const value = () => (random.below(6) === 0 ? '' : random.below(1e6));
      entry.records = Array.from({ length: 1 + random.below(3) }, () => `k${random.below(8)}=${value()}`);
      entry.sequence = (log.producers.get(producerId)?.batches.at(-1)?.lastSequence ?? -1) + 1;
      batch = this.#build(entry);
    }
    entry.endOffset = entry.startOffset + entry.records.length;
    // A crash inside the append may or may not leave the batch.
    this.batches.push(entry);
    try {
      log.appendAsLeader(batch, this.epoch, entry.marker ? 'coordinator' : 'client');
    } catch (error) {
      if (!(error instanceof Crash)) this.batches.pop();
      else this.cuttingTo = entry.startOffset;
      throw error;
    }
  }

  replicate() {
    const ends = this.batches.map(({ endOffset }) => endOffset).filter((end) => end > this.log.highWatermark);
    this.log.highWatermark = this.random.pick([...ends.slice(-3), this.log.highWatermark]);
  }

  /** Some waits are short enough to end in the middle of a flush or a cleaning. */
  async wait() {
    await this.rig.pass(this.random.pick([0.3, 1, 2, 1000 - (this.rig.clock.nowMs() % 1000), 1000, 4000]));
    this.#follow();
  }

  async flush() {
    const { logEndOffset } = this.log;
    await this.rig.run(this.log.flush());
    this.flushedOffset = logEndOffset;
    this.#follow();
  }

  /** As deep as an unclean election goes, except where compaction has already acted on what would go. */
  truncate() {
    this.#follow();
    const floor = Math.max(this.compacts ? this.committedOffset : 0, this.log.logStartOffset + 1);
    if (floor >= this.log.logEndOffset) return;
    const offset = floor + this.random.below(this.log.logEndOffset - floor);
    const endOffset = this.batches.findLast((batch) => batch.endOffset <= offset)?.endOffset ?? 0;
    if (endOffset < floor) return;
    this.cuttingTo = endOffset;
    this.flushedOffset = Math.min(this.flushedOffset, endOffset);
    this.log.truncateTo(offset);
    expect(this.log.logEndOffset).toBe(endOffset);
    this.#cut(endOffset);
    this.epoch++;
  }

  async advanceStart() {
    await this.flush();
    const { logStartOffset, highWatermark } = this.log;
    const offset = logStartOffset + this.random.below(highWatermark - logStartOffset + 1);
    if (this.compacts) return;
    this.log.advanceStart(offset);
    this.deletedBelow = offset;
  }

  async fillDisk() {
    this.rig.disk.full = true;
    try {
      await this.wait();
      await this[this.random.pick(['truncate', 'flush', 'restart', 'append'])]();
    } catch (error) {
      if (!/no room/.test(error.message)) throw error;
    } finally {
      this.rig.disk.full = false;
    }
  }

  lightFuse() {
    this.fuse = this.random.below(25);
  }

  async restart() {
    const how = this.random.pick(['stop', 'kill', 'power cut']);
    this.#follow();
    if (how === 'stop') {
      await this.rig.run(this.rig.manager.close(1));
      this.flushedOffset = this.log.logEndOffset;
    }
    await this.#revive(how === 'stop' ? 'power cut' : how);
  }

  async check() {
    this.fuse = Infinity;
    const { rig } = this;
    let stored;
    // Retention may overtake the read.
    while (!stored) stored = await rig.batches().catch((error) => void expect(error.code).toBe(1));
    const { log } = this;
    expect(log.damage).toBeUndefined();
    expect(log.logEndOffset).toBe(this.batches.at(-1)?.endOffset ?? 0);
    expect(log.logStartOffset).toBeGreaterThanOrEqual(this.deletedBelow);
    const transactions = this.#transactions();
    this.#checkRecords(stored, transactions);
    this.#checkTransactions(stored, transactions);
    this.#checkEpochs();
    this.#checkRetries();
    if (this.compacts) return;
    const timestampMs = rig.clock.wallMs() - this.random.below(10_000);
    const found = await rig.run(log.offsetForTimestamp(timestampMs));
    const first = this.batches.find(
      (batch) => batch.endOffset > log.logStartOffset && batch.timestampMs >= timestampMs,
    );

    expect(found?.offset).toBe(first && Math.max(first.startOffset, log.logStartOffset));
  }

  #follow() {
    this.committedOffset = Math.max(this.committedOffset, this.log?.highWatermark ?? 0);
  }

  async #revive(how) {
    const { rig } = this;
    this.#follow();
    for (let lives = 1; ; lives++) {
      this.#unarmed = true;
      await rig.end(how);
      this.#unarmed = false;
      this.fuse = lives < 3 && this.random.below(3) === 0 ? this.random.below(8) : Infinity;
      try {
        await rig.start();
        this.fuse = Infinity;
        break;
      } catch (error) {
        if (!(error instanceof Crash)) throw error;
      }
    }
    const { logEndOffset, damage } = this.log;
    expect(damage).toBeUndefined();
    const owed =
      how === 'kill' ? Math.min(this.cuttingTo, this.batches.at(-1)?.endOffset ?? 0) : this.flushedOffset;
    expect(logEndOffset).toBeGreaterThanOrEqual(owed);
    this.#cut(logEndOffset);
    expect(this.log.highWatermark).toBeLessThanOrEqual(
      Math.max(this.committedOffset, this.log.logStartOffset),
    );
    this.epoch++;
    await this.check();
  }

  #cut(endOffset) {
    this.batches = this.batches.filter((batch) => batch.endOffset <= endOffset);
    this.cuttingTo = Infinity;
    this.committedOffset = Math.min(this.committedOffset, endOffset);
  }

  #build({ records, producerId, sequence, timestampMs }) {
    const producer = { producerId, producerEpoch: 0, baseSequence: sequence, transactional: producerId > 0 };
    const codec = ['none', 'none', 'lz4', 'snappy'][timestampMs % 4];
    return this.rig.batch(records, { timestampMs, codec, ...(producerId >= 0 && producer) });
  }

  #transactions() {
    const all = [];
    const open = new Map();
    for (const batch of this.batches.filter(({ producerId }) => producerId > 0)) {
      const { producerId, startOffset, marker } = batch;
      if (!marker && !open.has(producerId)) {
        all.push({ producerId, firstOffset: startOffset, batches: [] });
        open.set(producerId, all.at(-1));
      }
      if (!marker) open.get(producerId).batches.push(batch);
      else if (open.has(producerId)) Object.assign(open.get(producerId), { marker, lastOffset: startOffset });
      if (marker) open.delete(producerId);
    }
    return all;
  }

  #checkRecords(stored, transactions) {
    const offsetOf = (record) => parseInt(record, 10);
    const { logStartOffset } = this.log;
    const show = (batch) => batch.records.map((record, index) => `${batch.startOffset + index}:${record}`);
    const actual = describe(stored).filter((record) => offsetOf(record) >= logStartOffset);
    const appended = this.batches.flatMap(show).filter((record) => offsetOf(record) >= logStartOffset);
    if (!this.compacts) return expect(actual).toEqual(appended);

    const present = new Set(actual);
    expect(actual).toEqual(appended.filter((record) => present.has(record)));
    // Whatever was committed of the log at the time, a reader of committed records gets the same table from it.
    const hidden = new Set(
      transactions.flatMap(({ marker, batches }) => (marker === 'abort' ? batches.flatMap(show) : [])),
    );
    const unsettled =
      transactions.find(({ lastOffset }) => !(lastOffset < this.committedOffset))?.firstOffset ?? Infinity;
    const table = (records, endOffset) => {
      const visible = records.filter(
        (record) => offsetOf(record) < endOffset && !hidden.has(record) && record.includes('='),
      );
      const latest = new Map(visible.map((record) => [/k\d/.exec(record)[0], record]));
      return [...latest.values()].filter((record) => !record.endsWith('=')).sort();
    };
    this.#follow();
    for (const endOffset of [
      Infinity,
      Math.max(this.log.local.active.baseOffset, Math.min(unsettled, this.committedOffset)),
    ])
      expect(table(actual, endOffset)).toEqual(table(appended, endOffset));
  }

  #checkTransactions(stored, transactions) {
    const { log } = this;
    const firstOpen = transactions.find(({ marker }) => !marker)?.firstOffset ?? Infinity;
    expect(log.lastStableOffset).toBeLessThanOrEqual(Math.max(firstOpen, log.logStartOffset));
    const firstUnsettled = transactions.find(
      ({ lastOffset }) => !(lastOffset < log.highWatermark),
    )?.firstOffset;
    expect(log.lastStableOffset).toBeGreaterThanOrEqual(
      Math.min(firstUnsettled ?? Infinity, log.highWatermark),
    );

    const offset = log.logStartOffset + this.random.below(log.logEndOffset - log.logStartOffset);
    const listed = log.abortedTransactions(offset, log.logEndOffset);
    for (const batch of stored.filter((batch) => !isControl(batch) && lastOffsetOf(batch) >= offset)) {
      const at = baseOffsetOf(batch);
      const { producerId } = this.batches.find(({ startOffset }) => startOffset === at);
      const covers = (each) =>
        each.producerId === producerId && each.firstOffset <= at && at < each.lastOffset;
      expect(listed.some(covers), `aborted at ${at}`).toBe(transactions.find(covers)?.marker === 'abort');
    }
  }

  #checkEpochs() {
    const { log } = this;
    for (const { epoch, endOffset } of this.batches.filter((batch) => batch.endOffset > log.logStartOffset)) {
      if (this.batches.findLast((batch) => batch.epoch === epoch).endOffset === endOffset)
        expect(log.endOffsetForEpoch(epoch)).toEqual({ leaderEpoch: epoch, endOffset });
    }
  }

  #checkRetries() {
    for (const producerId of [0, 1, 2]) {
      const written = this.batches.filter((batch) => batch.producerId === producerId && !batch.marker);
      for (const batch of written
        .slice(-5)
        .filter(({ startOffset }) => startOffset >= this.log.logStartOffset)) {
        if (this.compacts && batch !== written.at(-1) && batch.startOffset < this.log.local.active.baseOffset)
          continue;
        const { startOffset, endOffset } = batch;
        const answer = this.log.appendAsLeader(this.#build(batch), this.epoch, 'client');
        expect(answer).toMatchObject({ repeat: true, startOffset, endOffset });
      }
    }
  }
}
