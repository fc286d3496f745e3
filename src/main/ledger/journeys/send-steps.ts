import type { ClientEvent, PartitionChoice, ProducerBatchRef } from '../../../shared/events/client.ts';
import type { ProducedBatch } from '../../../shared/events/cluster.ts';
import type { RecordRange } from '../../../shared/ledger/findings.ts';
import type { Step } from '../../../shared/ledger/journey.ts';
import type { Book } from '../book.ts';
import type { Chronicle, Stamp } from './trail.ts';

/** A built-in producer's batch. Its steps wait here until a broker gives its records offsets. */
interface Draft {
  /** With their records' indexes in the batch. */
  readonly waiting: { stamp: Stamp; step: Step; from: number; to: number }[];
  place?: RecordRange;
}

/** Sends that were partitioned alike, within one millisecond. */
interface Choice {
  readonly stamp: Stamp;
  readonly choice: PartitionChoice;
}

/** The start of a journey: what a producer did with a record, up to its append and its callback. */
export class SendSteps {
  readonly #book: Book;
  readonly #chronicle: Chronicle;
  readonly #drafts = new WeakMap<Uint8Array, Draft>();

  constructor(book: Book, chronicle: Chronicle) {
    this.#book = book;
    this.#chronicle = chronicle;
  }

  onAppended(batch: ProducedBatch): void {
    const { replica, leaderEpoch, startOffset, endOffset, clientId: producer, acks } = batch;
    const { trail } = this.#book.open(replica);
    const draft = this.#drafts.get(batch.bytes);
    if (draft) {
      draft.place = { leaderEpoch, startOffset, endOffset };
      for (const { stamp, step, from, to } of draft.waiting.splice(0))
        trail.add({ leaderEpoch, startOffset: startOffset + from, endOffset: startOffset + to }, step, stamp);
    }
    trail.add(batch, { type: 'appended', brokerId: replica.brokerId, producer, acks, outside: !draft });
  }

  /** Returns the listener for one life of a producer. */
  watch(producer: string): (event: ClientEvent) => void {
    const drafts = new WeakMap<readonly number[], Draft>();
    const choices = new Map<number, Choice>();
    let latest: Choice | undefined;

    return (event) => {
      if (event.type === 'record-partitioned') {
        const stamp = this.#chronicle.stamp();
        if (latest?.choice !== event.choice || latest.stamp.atMs !== stamp.atMs)
          latest = { stamp, choice: event.choice };
        choices.set(event.sendId, latest);
      }
      if (!('sendIds' in event)) return;
      const draft = drafts.get(event.sendIds) ?? draftOf(event, producer, choices);
      drafts.set(event.sendIds, draft);
      if (event.type === 'batch-sent') this.#drafts.set(event.bytes, draft);
      const [stamp, step] = [this.#chronicle.stamp(), stepOf(event, producer)];
      if (draft.place) this.#book.open(event.partition).trail.add(draft.place, step, stamp);
      else if (draft.waiting.length < event.sendIds.length + MAX_WAITING_STEPS)
        draft.waiting.push({ stamp, step, from: 0, to: event.sendIds.length });
    };
  }
}

/** A producer can retry for minutes. */
const MAX_WAITING_STEPS = 20;

function draftOf({ sendIds }: ProducerBatchRef, producer: string, choices: Map<number, Choice>): Draft {
  const waiting: Draft['waiting'] = [];
  for (const [index, sendId] of sendIds.entries()) {
    const made = choices.get(sendId);
    if (!made) continue;
    choices.delete(sendId);
    const last = waiting.at(-1);
    const step = { type: 'partitioned', producer, choice: made.choice } as const;
    if (last?.stamp.number === made.stamp.number) last.to = index + 1;
    else waiting.push({ stamp: made.stamp, step, from: index, to: index + 1 });
  }
  return { waiting };
}

function stepOf(event: ClientEvent & ProducerBatchRef, producer: string): Step {
  switch (event.type) {
    case 'batch-sent':
      return { type: 'sent', producer, brokerId: event.brokerId, acks: event.acks, attempt: event.attempt };
    case 'batch-retrying':
      return { type: 'retried', producer, code: event.failure.code };
    case 'batch-failed':
      return { type: 'reported-failed', producer, code: event.failure.code };
    default:
      return { type: 'reported-sent', producer };
  }
}
