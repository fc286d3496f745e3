import { ErrorCode } from '../../protocol/errors.ts';
import { isLogAppendTime, lastOffsetOf } from '../../protocol/records/batch.ts';
import { RecordCursor } from '../../protocol/records/reader.ts';
import type { Task } from '../../runtime/task.ts';
import { check, ClientError } from '../errors.ts';
import type { BrokerLink } from '../network/broker-link.ts';
import { listOffsets } from '../network/list-offsets.ts';
import { partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';
import { batchesOf, fetchFrom } from '../network/fetch.ts';
import type { Side } from './side.ts';

/** A record or, with no contents, the end of the log. */
export interface Stop {
  readonly offset: number;
  /** Its key, value and headers. */
  readonly contents?: Buffer;
  /** Undefined where the broker stamps its own. */
  readonly timestampMs?: number | undefined;
}

/** Walks forward through one partition as its leader has it, aborted records and markers included. */
export class Trail {
  readonly #link: BrokerLink;
  readonly #query: TopicPartition & { topicId: string; currentLeaderEpoch: number };
  #fetched: Iterator<Stop, undefined> = [].values();
  #fetchedEnd = 0;
  #stop: Stop | undefined;

  constructor(side: Side, partition: TopicPartition) {
    const link = side.leaderOf(partition);
    if (!link)
      throw new ClientError('LEADER_NOT_AVAILABLE', `${partitionName(partition)} has no leader.`, true);
    this.#link = link;
    const currentLeaderEpoch = side.view.partition(partition)?.leaderEpoch ?? -1;
    this.#query = { ...side.view.refTo(partition), currentLeaderEpoch };
  }

  /** The first record at or after the offset. Those that may not be read are as good as deleted. */
  *seek(offset: number): Task<Stop> {
    for (;;) {
      while (this.#stop && this.#stop.offset < offset) this.#stop = this.#fetched.next().value;
      if (this.#stop) return this.#stop;
      const endOffset = yield* this.#fetch(Math.max(offset, this.#fetchedEnd));
      if (endOffset !== undefined) return { offset: endOffset };
    }
  }

  *offsetAt(spec: 'earliest' | 'latest'): Task<number> {
    const answerFor = yield* listOffsets(this.#link, [{ ...this.#query, spec }], 'read_uncommitted');
    return answerFor(this.#query).offset;
  }

  /** Returns the log's end if there is nothing more to read. */
  *#fetch(fetchOffset: number): Task<number | undefined> {
    const query = { ...this.#query, fetchOffset };
    const subject = `Fetching from ${partitionName(query)}`;
    const answer = (yield* fetchFrom(this.#link, [query], { isolation: 'read_uncommitted' }))(query);
    if (answer.errorCode === ErrorCode.TOPIC_AUTHORIZATION_FAILED) return yield* this.offsetAt('latest');
    if (answer.errorCode !== ErrorCode.OFFSET_OUT_OF_RANGE) check(answer, subject);
    const batches = batchesOf(answer, query);
    const last = batches.at(-1);
    this.#fetchedEnd = last ? lastOffsetOf(last) + 1 : yield* this.offsetAt('earliest');
    this.#fetched = stopsIn(batches);
    this.#stop = this.#fetched.next().value;
    if (this.#fetchedEnd > fetchOffset) return undefined;
    const endOffset = yield* this.offsetAt('latest');
    if (endOffset > fetchOffset) check({ errorCode: ErrorCode.OFFSET_NOT_AVAILABLE }, subject);
    return endOffset;
  }
}

function* stopsIn(batches: readonly Buffer[]): Generator<Stop, undefined> {
  for (const batch of batches)
    for (const cursor = new RecordCursor(batch); cursor.next();) {
      const timestampMs = isLogAppendTime(batch) ? undefined : cursor.timestampMs;
      yield { offset: cursor.offset, contents: cursor.contents(), timestampMs };
    }
}
