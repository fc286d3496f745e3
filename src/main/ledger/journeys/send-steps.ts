import type { ClientEvent, ProducerBatchRef } from '../../../shared/events/client.ts';
import type { ProducedBatch } from '../../../shared/events/cluster.ts';
import type { RecordRange } from '../../../shared/ledger/findings.ts';
import type { Step } from '../../../shared/ledger/journey.ts';
import type { Book } from '../book.ts';
import type { Chronicle, Stamp } from './chronicle.ts';

/** A producer can retry for minutes. */
const MAX_WAITING_STEPS = 20;

/** A built-in producer's batch. Its steps wait here until a broker gives its records offsets. */
interface Draft {
  readonly waiting: { stamp: Stamp; step: Step }[];
  place?: RecordRange;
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
      this.#drafts.delete(batch.bytes);
      draft.place = { leaderEpoch, startOffset, endOffset };
      for (const { stamp, step } of draft.waiting.splice(0)) trail.add(batch, step, stamp);
    }
    trail.add(batch, { type: 'appended', brokerId: replica.brokerId, producer, acks, outside: !draft });
  }

  /** Returns the listener for one life of a producer. */
  watch(producer: string): (event: ClientEvent) => void {
    const drafts = new WeakMap<readonly number[], Draft>();
    return (event) => {
      if (!('sendIds' in event)) return;
      const draft = drafts.get(event.sendIds) ?? { waiting: [] };
      if (event.type === 'batch-sent') {
        drafts.set(event.sendIds, draft);
        this.#drafts.set(event.bytes, draft);
      }
      for (const step of stepsOf(event, producer)) {
        if (draft.place) this.#book.open(event.partition).trail.add(draft.place, step);
        else if (draft.waiting.length < MAX_WAITING_STEPS)
          draft.waiting.push({ stamp: this.#chronicle.stamp(), step });
      }
    };
  }
}

function stepsOf(event: ClientEvent & ProducerBatchRef, producer: string): Step[] {
  switch (event.type) {
    case 'batch-sent': {
      const { brokerId, acks, attempt, choice } = event;
      const sent = { type: 'sent', producer, brokerId, acks, attempt } as const;
      return choice && attempt === 1 ? [{ type: 'partitioned', producer, choice }, sent] : [sent];
    }
    case 'batch-retrying':
      return [{ type: 'retried', producer, code: event.failure.code }];
    case 'batch-failed':
      return [{ type: 'reported-failed', producer, code: event.failure.code }];
    default:
      return [{ type: 'reported-sent', producer }];
  }
}
