import { MAX_IDEMPOTENT_IN_FLIGHT } from '../../../shared/settings/producer.ts';
import type { TopicPartition } from '../../../shared/topic-partition.ts';
import { sequenceAfter, type ProducerBatch, type ProducerIdentity } from './batch.ts';

/** The unfinished batches of one partition, and the sequence numbers that keep them in order (KIP-98). */
export class PartitionQueue implements TopicPartition {
  readonly topic: string;
  readonly partition: number;
  /** In the order in which they will go out. */
  readonly waiting: ProducerBatch[] = [];
  /** Sent at least once, oldest first. One that awaits a retry is in both lists. */
  readonly sent: ProducerBatch[] = [];
  #identity: ProducerIdentity | undefined;
  #nextSequence = 0;
  #nextOrdinal = 0;
  #hasGap = false;
  #gapMayClose = false;

  constructor(topic: string, partition: number) {
    this.topic = topic;
    this.partition = partition;
  }

  /** Batches are first sent in the order of their creation. */
  get oldest(): ProducerBatch | undefined {
    return this.sent[0] ?? this.waiting[0];
  }

  get isEmpty(): boolean {
    return !this.oldest;
  }

  /** A numbered batch was given up, so the broker may be waiting for sequences that will never come. */
  get hasGap(): boolean {
    return this.#hasGap;
  }

  /** A late request could still fill the gap and let this batch in, which a new epoch would then store again. */
  mayStillLand(batch: ProducerBatch): boolean {
    return this.#gapMayClose && batch.isInDoubt;
  }

  /** Whether idempotence lets the first waiting batch go now. */
  isInTurn(identity: ProducerIdentity): boolean {
    const [oldest] = this.sent;
    if (!oldest?.numbering) return true;
    // Retries go one at a time, since the first must land before the broker takes the next.
    if (this.waiting[0]?.numbering) return this.waiting[0] === oldest;
    const isRemembered = this.#nextOrdinal - oldest.numbering.ordinal < MAX_IDEMPOTENT_IN_FLIGHT;
    return isRemembered && !this.#hasGap && identity === this.#identity;
  }

  /** Moves the first waiting batch into flight. With an identity, it is numbered on its first attempt. */
  launch(batch: ProducerBatch, identity: ProducerIdentity | undefined): void {
    this.waiting.shift();
    if (!this.sent.includes(batch)) {
      if (identity && identity !== this.#identity) this.renumber(identity);
      this.sent.push(batch);
      this.#number(batch);
    }
    batch.sealed = true;
    batch.state = 'in-flight';
    batch.attempts++;
  }

  /** Unnumbered batches go to the very front, as in Java, so two that fail together change places. */
  requeue(batch: ProducerBatch): void {
    const earlier = batch.numbering ? this.sent.slice(0, this.sent.indexOf(batch)) : [];
    this.waiting.splice(earlier.filter(({ state }) => state === 'waiting').length, 0, batch);
    batch.state = 'waiting';
  }

  /** For a batch in flight that was too large. */
  split(batch: ProducerBatch): void {
    const parts = batch.split();
    this.requeue(batch);
    for (const list of [this.waiting, this.sent]) list.splice(list.indexOf(batch), 1, ...parts);
    batch.state = 'done';
  }

  remove(batch: ProducerBatch, delivered: boolean): void {
    if (batch.state === 'waiting') this.waiting.splice(this.waiting.indexOf(batch), 1);
    if (this.sent.includes(batch)) this.sent.splice(this.sent.indexOf(batch), 1);
    if (batch.numbering && !delivered) {
      this.#hasGap = true;
      this.#gapMayClose ||= batch.isInDoubt;
    }
    batch.state = 'done';
  }

  /** A new epoch starts from sequence 0 (KIP-360). No batch that is renumbered may be in the log. */
  renumber(identity: ProducerIdentity): void {
    this.#identity = identity;
    this.#nextSequence = 0;
    this.#hasGap = this.#gapMayClose = false;
    for (const batch of this.sent) this.#number(batch);
  }

  #number(batch: ProducerBatch): void {
    if (!this.#identity) return;
    batch.numbering = { ...this.#identity, baseSequence: this.#nextSequence, ordinal: this.#nextOrdinal++ };
    this.#nextSequence = sequenceAfter(this.#nextSequence, batch.count);
  }
}
