import type { ImportOptions, ImportPlan } from '../../shared/api/record-files.ts';
import type { Overrides } from '../../shared/settings/setting.ts';
import { UserError } from '../../shared/user-error.ts';
import { Admin } from '../client/admin/admin.ts';
import type { ClientEnvironment } from '../client/environment.ts';
import { Producer } from '../client/producer/producer.ts';
import { toBytes } from '../client/producer/serialize.ts';
import { payloadOf } from '../ledger/payload.ts';
import type { Job } from '../runtime/job.ts';
import { checkRecord, describeDestination, mayLiftRetention, type Destination } from './destination.ts';
import { CodePlacer, foreseenPartition, partitionerSettings } from './placer.ts';
import type { Reading, RecordFile } from './reader.ts';
import { atLine, type FileRecord } from './record.ts';
import { settle } from './settle.ts';

const SAMPLES = 6;
const SAMPLE_BYTES = 200;
const BATCH_BYTES = 256 * 1024;
const BUFFER_BYTES = 16 * 2 ** 20;
/** Long enough for an election. A person is waiting, so not Kafka's two minutes. */
const DELIVERY_TIMEOUT_MS = 30_000;
/** How long the records on their way get to arrive, once an import stops early. */
const FAREWELL_MS = 2000;

export interface Client {
  readonly environment: ClientEnvironment;
  /** An admin client's. */
  readonly settings: Overrides;
}

/** One import. It reads the file twice, so that a bad one sends nothing and a large one takes no memory. */
export class Import {
  readonly #client: Client;
  readonly #file: RecordFile;
  readonly #options: ImportOptions;
  readonly #job: Job;
  readonly #admin: Admin;

  constructor(client: Client, file: RecordFile, options: ImportOptions, job: Job) {
    this.#client = client;
    this.#file = file;
    this.#options = options;
    this.#job = job;
    this.#admin = new Admin(client.environment, client.settings);
  }

  async preview(): Promise<ImportPlan> {
    return (await this.#check((bytes) => this.#job.report(bytes, this.#file.sizeBytes))).plan;
  }

  async run(): Promise<ImportPlan> {
    const { report, signal } = this.#job;
    const { sizeBytes } = this.#file;
    // Checking takes about a third of the time.
    const { plan, to } = await this.#check((bytes) => report(bytes, 3 * sizeBytes));
    const name = this.#options.topic;
    const configs: Overrides = plan.liftsRetention ? { 'retention.ms': '-1' } : {};
    if (to.isNew)
      await settle(this.#admin.createTopics([{ name, partitionCount: to.partitionCount, configs }]), signal);
    else if (plan.liftsRetention)
      await settle(this.#admin.alterConfigs({ type: 'topic', name }, configs), signal);
    await this.#send(to, plan.records, (bytes) => report(sizeBytes + 2 * bytes, 3 * sizeBytes));
    return plan;
  }

  async #check(onProgress: (doneBytes: number) => void): Promise<{ plan: ImportPlan; to: Destination }> {
    const { topic, partitioner } = this.#options;
    const nowMs = this.#client.environment.process.wallMs();
    const to = await settle(describeDestination(this.#admin, topic, nowMs), this.#job.signal);
    const counts = { records: 0, isRestamped: false };
    let liftsRetention = false;
    const first: FileRecord[] = [];
    let { partitionCount } = to;
    let last: Reading | undefined;
    try {
      for await (last of this.#read(to)) {
        for (const record of last.records) {
          check(record, to);
          partitionCount = Math.max(partitionCount, (record.partition ?? 0) + 1);
          if (counts.records++ < SAMPLES) first.push(record);
          if (record.timestampMs === undefined) continue;
          counts.isRestamped = to.isRestamped;
          if (liftsRetention || record.timestampMs >= to.keptFromMs) continue;
          liftsRetention = await settle(mayLiftRetention(this.#admin, topic, to), this.#job.signal);
          if (!liftsRetention) throw atLine(record.line, tooOld(topic));
        }
        onProgress(last.doneBytes);
      }
    } catch (error) {
      if (!(error instanceof UserError) || this.#job.signal.aborted) throw error;
      throw new UserError(`Cannot import ${this.#file.name}. ${error.message}`);
    }
    const samples = first.map((record) => ({
      line: record.line,
      key: payloadOf(toBytes(record.key), SAMPLE_BYTES),
      value: payloadOf(toBytes(record.value), SAMPLE_BYTES),
      partition: foreseenPartition(record, partitioner, partitionCount),
    }));
    const { format = 'lines', titleLines = 0 } = last ?? {};
    return {
      plan: { ...counts, format, titleLines, samples, liftsRetention, isNewTopic: to.isNew },
      to: { ...to, partitionCount },
    };
  }

  async #send(to: Destination, total: number, onProgress: (doneBytes: number) => void): Promise<void> {
    const { signal } = this.#job;
    const producer = new Producer(this.#client.environment, this.#producerSettings(to));
    let written = 0;
    const failed = new AbortController();
    const onOutcome = (_: unknown, error: Error | undefined): void => {
      if (error) failed.abort(error);
      else written++;
    };
    const stop = AbortSignal.any([signal, failed.signal]);
    try {
      for await (const { records, doneBytes } of this.#read(to)) {
        stop.throwIfAborted();
        for (const record of records) producer.send(record, onOutcome);
        await settle(producer.ready(), stop);
        onProgress(doneBytes);
      }
      await settle(producer.close(), stop);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      await settle(producer.close(FAREWELL_MS), AbortSignal.timeout(2 * FAREWELL_MS)).catch(() => {});
      throw new UserError(
        `The import stopped with ${written} of ${total} records acknowledged. ${error.message}`,
      );
    }
  }

  async *#read({ partitionCount }: Destination): AsyncIterable<Reading> {
    const { topic, partitioner } = this.#options;
    const { signal } = this.#job;
    const placer =
      typeof partitioner === 'object'
        ? new CodePlacer(partitioner.code, topic, partitionCount, this.#client.environment.process)
        : undefined;
    try {
      for await (const reading of this.#file.read(this.#options)) {
        signal.throwIfAborted();
        if (placer) await settle(placer.place(reading.records), signal);
        yield reading;
      }
    } finally {
      placer?.dispose();
    }
  }

  /** Idempotent and with acks=all, as by default, so that a retry neither repeats nor reorders. */
  #producerSettings({ maxBytes, partitionCount }: Destination): Overrides {
    const { 'default.api.timeout.ms': _, ...connection } = this.#client.settings;
    return {
      ...connection,
      ...partitionerSettings(this.#options.partitioner),
      // An open batch reserves its whole size, and every partition needs room for one.
      'batch.size': String(Math.min(BATCH_BYTES, maxBytes, Math.ceil(BUFFER_BYTES / 2 / partitionCount))),
      // Batches leave full, however many partitions share the records. Closing sends the rest at once.
      'linger.ms': '2000',
      'max.request.size': String(Math.max(maxBytes, BUFFER_BYTES / 4)),
      'buffer.memory': String(maxBytes + BUFFER_BYTES),
      'max.block.ms': String(DELIVERY_TIMEOUT_MS),
      'request.timeout.ms': String(DELIVERY_TIMEOUT_MS / 3),
      'delivery.timeout.ms': String(DELIVERY_TIMEOUT_MS),
    };
  }
}

const tooOld = (topic: string): UserError =>
  new UserError(
    `The record is older than retention.ms of ${topic}, which could delete it within minutes. Raise that setting, or use new timestamps (--ignore-timestamps).`,
  );

function check(record: FileRecord, to: Destination): void {
  try {
    checkRecord(record, to);
  } catch (error) {
    throw atLine(record.line, error);
  }
}
