import { z } from 'zod';
import { ErrorCode } from '../../protocol/errors.ts';
import { lastOffsetOf } from '../../protocol/records/batch.ts';
import { BatchBuilder } from '../../protocol/records/builder.ts';
import { readRecords } from '../../protocol/records/reader.ts';
import type { Task } from '../../runtime/task.ts';
import type { ClusterMetadata } from '../admin/calls.ts';
import { check, ClientError, hasCode, sole } from '../errors.ts';
import { batchesOf, fetchFrom } from '../network/fetch.ts';
import type { Route } from './flow.ts';
import type { Side } from './side.ts';
import { produce } from './writing.ts';

const JOURNAL_TOPIC = 'brokerlab-mirror.internal';

const PARTITION = { topic: JOURNAL_TOPIC, partition: 0 };
const BATCH_BYTES = 512 * 1024;
const offset = z.int().min(0);

const entrySchema = z.object({
  topicId: z.string(),
  targetTopic: z.string(),
  targetTopicId: z.string(),
  partition: offset,
  /** The ids of the topics that the records have passed through, the source's included. */
  origins: z.array(z.string()),
  position: offset,
  expired: offset,
  epochs: z.array(z.object({ epoch: offset, startOffset: offset })).readonly(),
  runs: z.array(z.object({ upstream: offset, downstream: offset, count: offset })).readonly(),
  doubted: offset.optional(),
});

export type Entry = z.output<typeof entrySchema>;

export const keyOf = ({ topicId, targetTopic, partition }: Omit<Route, 'topic'>): string =>
  `${targetTopic}/${partition}/${topicId}`;

/** How far each partition of a cluster has been mirrored, and from where: a compacted topic of that cluster. */
export class Journal {
  readonly entries = new Map<string, Entry>();
  readonly #side: Side;
  #topicId: string | undefined;
  #offset = 0;

  constructor(side: Side) {
    this.#side = side;
  }

  /** Does nothing if it is there. */
  *create({ topics, brokers }: ClusterMetadata): Task {
    if (topics.some(({ name }) => name === JOURNAL_TOPIC)) return;
    const configs = { 'cleanup.policy': 'compact', 'segment.bytes': String(8 * 2 ** 20) };
    const replicationFactor = Math.min(3, brokers.length);
    try {
      yield* this.#side.admin.createTopics([
        { name: JOURNAL_TOPIC, partitionCount: 1, replicationFactor, configs },
      ]);
    } catch (error) {
      if (!hasCode(error, 'TOPIC_ALREADY_EXISTS')) throw error;
    }
  }

  /** Reads what is new, if the cluster has a journal. */
  *catchUp({ topics }: ClusterMetadata): Task {
    const topicId = topics.find(({ name }) => name === JOURNAL_TOPIC)?.topicId;
    if (topicId === undefined) return;
    const { admin, calls } = this.#side;
    const end = sole(yield* admin.listOffsets([PARTITION], 'latest')).offset;
    if (topicId !== this.#topicId || end < this.#offset) {
      [this.#topicId, this.#offset] = [topicId, 0];
      this.entries.clear();
    }
    while (this.#offset < end) {
      const query = { ...PARTITION, topicId, fetchOffset: this.#offset };
      const answers = yield* calls.toLeaders('Reading the journal', [query], (link, share) =>
        fetchFrom(link, share),
      );
      const answer = sole(answers);
      if (answer.errorCode === ErrorCode.OFFSET_OUT_OF_RANGE)
        this.#offset = sole(yield* admin.listOffsets([PARTITION], 'earliest')).offset;
      else {
        check(answer, `Fetching from ${JOURNAL_TOPIC}`);
        for (const batch of batchesOf(answer, PARTITION)) this.#take(batch);
      }
      if (this.#offset <= query.fetchOffset)
        check({ errorCode: ErrorCode.OFFSET_NOT_AVAILABLE }, 'Reading the journal');
    }
  }

  /** An older entry that lands late only makes a restart repeat more. */
  *save(entries: readonly Entry[]): Task {
    const timestampMs = this.#side.session.process.wallMs();
    let builder = new BatchBuilder();
    for (const [index, entry] of entries.entries()) {
      builder.add({ key: Buffer.from(keyOf(entry)), value: Buffer.from(JSON.stringify(entry)), timestampMs });
      if (builder.sizeBytes < BATCH_BYTES && index < entries.length - 1) continue;
      yield* this.#append(builder);
      builder = new BatchBuilder();
    }
    for (const entry of entries) this.entries.set(keyOf(entry), entry);
  }

  *#append(builder: BatchBuilder): Task {
    yield* this.#side.calls.toLeaders('Saving the progress', [PARTITION], function* (link) {
      const answerFor = yield* produce(link, [{ ...PARTITION, batch: builder.build() }]);
      return () => check(answerFor(PARTITION), `Writing to ${JOURNAL_TOPIC}`);
    });
  }

  #take(batch: Buffer): void {
    for (const { key, value, offset } of readRecords(batch)) {
      try {
        if (value) this.entries.set(String(key), entrySchema.parse(JSON.parse(String(value))));
        else this.entries.delete(String(key));
      } catch {
        const message = `Offset ${offset} of ${JOURNAL_TOPIC} was not written by a mirror. Delete the records up to it.`;
        throw new ClientError('CORRUPT_MESSAGE', message);
      }
    }
    this.#offset = lastOffsetOf(batch) + 1;
  }
}
