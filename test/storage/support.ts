import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { buildBatch } from '../../src/main/protocol/records/builder.ts';
import { buildMarker } from '../../src/main/protocol/records/marker.ts';
import { readRecords } from '../../src/main/protocol/records/reader.ts';
import { isControl } from '../../src/main/protocol/records/batch.ts';
import { Disk } from '../../src/main/runtime/disk.ts';
import { MemoryFileSystem } from '../../src/main/runtime/memory-file-system.ts';
import { NodeFileSystem } from '../../src/main/runtime/node-file-system.ts';
import { Process } from '../../src/main/runtime/process.ts';
import { Random } from '../../src/main/runtime/random.ts';
import { start } from '../../src/main/runtime/task.ts';
import { VirtualClock } from '../../src/main/runtime/virtual-clock.ts';
import { LogManager } from '../../src/main/storage/log/log-manager.ts';
import { BROKER_SETTINGS } from '../../src/shared/settings/broker.ts';
import { resolveSettings } from '../../src/shared/settings/parse.ts';
import { TOPIC_SETTINGS } from '../../src/shared/settings/topic.ts';

export const ORDERS = { topic: 'orders', topicId: 'AAAAAAAAAAAAAAAAAAAAAQ', partition: 0 };
export const FILE_SYSTEMS = ['memory', 'real files'];
export const segmentFile = (baseOffset, extension = '.log') =>
  `orders-0/${String(baseOffset).padStart(20, '0')}${extension}`;

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'brokerlab 存储 '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Real files under a virtual clock. It counts the work under way, so that time can wait for it. */
class CountingFileSystem extends NodeFileSystem {
  busy = 0;
  /** What the engine threw in a callback. */
  thrown = [];

  constructor(root) {
    super(root);
    for (const name of ['read', 'flush', 'flushFolder', 'discard']) {
      const begin = this[name].bind(this);
      this[name] = (...parameters) => {
        const done = parameters.pop();
        this.busy++;
        begin(...parameters, (result) => {
          this.busy--;
          try {
            done(result);
          } catch (error) {
            this.thrown.push(error);
          }
        });
      };
    }
  }
}

/** One broker's storage through any number of lives, with a log of `orders` to work on. */
export class Rig {
  clock = new VirtualClock();
  events = [];
  damaged = [];
  brokerSettings = resolveSettings('broker', BROKER_SETTINGS, {});
  settings = resolveSettings('topic', TOPIC_SETTINGS, {});
  #random = new Random(1);

  static async open(kind, settings = {}) {
    const rig = new Rig(kind, settings);
    await rig.start();
    rig.manager.create(ORDERS);
    return rig;
  }

  constructor(kind, settings = {}) {
    this.settings = { ...this.settings, ...settings };
    if (kind === 'memory') this.files = new MemoryFileSystem(this.clock);
    else {
      this.files = new CountingFileSystem((this.root = temporaryFolder()));
      onTestFinished(() => this.files.close());
    }
    this.disk = new Disk(this.files, 'broker-0');
  }

  get log() {
    return this.manager.get(ORDERS.topicId, 0);
  }

  /** A new life, yet to be loaded. */
  spawn() {
    this.process = new Process(this.clock, 0);
    return (this.manager = new LogManager({
      disk: this.disk,
      process: this.process,
      random: this.#random,
      settings: () => this.brokerSettings,
      topicSettings: () => this.settings,
      cutoffMs: (ageMs) => this.clock.wallMs() - ageMs,
      emit: (event) => this.events.push(event),
      onDamaged: (log) => this.damaged.push(log),
    }));
  }

  async start() {
    const loaded = await this.run(this.spawn().load());
    this.manager.startBackgroundWork();
    return loaded;
  }

  /** `how` is `stop`, `kill` or `power cut`. */
  async end(how) {
    if (how === 'stop') await this.run(this.manager.close(7));
    this.process.kill();
    if (how === 'power cut') this.disk.powerCut();
    this.events = [];
  }

  async restart(how) {
    await this.end(how);
    return this.start();
  }

  async run(task) {
    let outcome;
    start(
      task,
      (value) => (outcome = { value }),
      (error) => (outcome = { error }),
    );
    await this.pass(3_600_000, () => outcome);
    if ('error' in outcome) throw outcome.error;
    return outcome.value;
  }

  async pass(durationMs, isDone = () => false) {
    const endMs = this.clock.nowMs() + durationMs;
    while (this.clock.advanceUntil(() => isDone() || this.files.busy > 0, endMs - this.clock.nowMs())) {
      if (isDone()) return;
      await new Promise(setImmediate);
      if (this.files.thrown.length > 0) throw this.files.thrown.splice(0)[0];
    }
  }

  /** Records are `value` or `key=value`, where a missing value is a tombstone. */
  batch(records, { timestampMs = this.clock.wallMs(), ...options } = {}) {
    return buildBatch(
      records.map((record) => {
        const [value, key] = String(record).split('=').reverse();
        return { key: key ? Buffer.from(key) : null, value: value ? Buffer.from(value) : null, timestampMs };
      }),
      options,
    );
  }

  /** Appends one batch, and counts it as replicated. */
  write(records, { leaderEpoch = 0, ...options } = {}) {
    const appended = this.log.appendAsLeader(this.batch(records, options), leaderEpoch, 'client');
    this.log.highWatermark = this.log.logEndOffset;
    return appended;
  }

  /** Batches of one record, 170 bytes each, whose value starts with its offset. */
  fill(count, options) {
    for (let index = 0; index < count; index++)
      this.write([String(this.log.logEndOffset).padEnd(100)], options);
  }

  endTransaction(producerId, committed, { producerEpoch = 0, coordinatorEpoch = 0, replicated = true } = {}) {
    const timestampMs = this.clock.wallMs();
    const marker = buildMarker({ producerId, producerEpoch, committed, coordinatorEpoch, timestampMs });
    this.log.appendAsLeader(marker, 0, 'coordinator');
    if (replicated) this.log.highWatermark = this.log.logEndOffset;
  }

  async batches(offset = this.log.logStartOffset, log = this.log) {
    return this.run(readToEnd(log, offset));
  }

  /** Each as `offset:key=value`. */
  async records(offset) {
    return describe(await this.batches(offset));
  }

  eventsOf(type) {
    return this.events.filter((event) => event.type === type);
  }

  get baseOffsets() {
    return this.disk.list('orders-0').flatMap((name) => (name.endsWith('.log') ? [parseInt(name, 10)] : []));
  }

  overwrite(path, position, bytes) {
    this.files.write(this.disk.locate(path), position, [Buffer.from(bytes)]);
  }
}

function* readToEnd(log, offset = log.logStartOffset, maxBytes = 2000) {
  const batches = [];
  while (offset < log.logEndOffset) {
    const read = yield* log.read(offset, { maxBytes, endOffset: log.logEndOffset, minOneBatch: true });
    batches.push(...read.chunks);
    offset = read.nextOffset;
  }
  return batches;
}

export function describe(batches) {
  return batches.flatMap((batch) =>
    readRecords(batch).map(({ offset, key, value }) =>
      isControl(batch) ? `${offset}:marker` : `${offset}:${key ? `${key}=` : ''}${value ?? ''}`.trim(),
    ),
  );
}

/** What `records` gives for these offsets after `fill`. */
export const filled = (startOffset, endOffset) =>
  Array.from(
    { length: endOffset - startOffset },
    (_, index) => `${startOffset + index}:${startOffset + index}`,
  );

/** The error code that the work throws. */
export function codeOf(work) {
  try {
    work();
  } catch (error) {
    return error.code;
  }
}
