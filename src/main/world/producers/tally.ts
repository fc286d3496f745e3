import type { ProducerFailure } from '../../../shared/actors/producer.ts';
import type { ClientEvent } from '../../../shared/events/client.ts';
import type { SendReceipt } from '../../../shared/records.ts';
import { producerFailureOf } from './outgoing.ts';

/** What became of a producer's sends, over all its processes. */
export class Tally {
  readonly counts = { sent: 0, acknowledged: 0, failed: 0, retries: 0 };
  readonly transactions = { records: 0, committed: 0, aborted: 0 };
  #topic: string;
  #byPartition: number[] = [];
  lastReceipt: SendReceipt | null = null;
  lastFailure: ProducerFailure | null = null;

  constructor(topic: string) {
    this.#topic = topic;
  }

  get acknowledgedByPartition(): number[] {
    return [...this.#byPartition];
  }

  turnTo(topic: string): void {
    if (topic !== this.#topic) this.#byPartition = [];
    this.#topic = topic;
    this.lastFailure = null;
  }

  settle(receipt: SendReceipt, error: Error | undefined): void {
    this.counts[error ? 'failed' : 'acknowledged']++;
    if (error) return this.blame(error);
    this.lastReceipt = receipt;
    if (receipt.topic !== this.#topic) return;
    const counts = this.#byPartition;
    while (counts.length <= receipt.partition) counts.push(0);
    counts[receipt.partition] = (counts[receipt.partition] ?? 0) + 1;
  }

  blame(error: unknown): void {
    this.lastFailure = producerFailureOf(error);
  }

  /** An interceptor threw, and things went on without it. */
  excuse(error: unknown): void {
    this.lastFailure = { ...producerFailureOf(error), isSkipped: true };
  }

  observe({ type }: ClientEvent): void {
    if (type === 'batch-retrying') this.counts.retries++;
    else if (type === 'transaction-begun') this.transactions.records = 0;
    else if (type === 'transaction-committed') this.transactions.committed++;
    else if (type === 'transaction-aborted') this.transactions.aborted++;
  }
}
