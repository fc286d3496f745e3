import type { ProducedBatch } from '../../../shared/events/cluster.ts';
import type { Clock } from '../../runtime/clock.ts';
import type { Book } from '../book.ts';
import type { PartitionLedger } from '../partition.ts';
import type { RecentBatches } from '../recent-batches.ts';
import type { Copy, SentBatch } from '../retries.ts';
import type { Link } from './links.ts';
import { findRun, signatureOf, type Signature } from './signature.ts';

/** librdkafka's message.timeout.ms, the longest that a client retries by default. */
const RETRY_WINDOW_MS = 300_000;
/** Without timestamps the evidence is weaker. */
const RESTAMPED_RETRY_WINDOW_MS = 30_000;
/** A retry goes before a client's new records, but other processes may share its id. */
const BATCHES_SEARCHED = 200;
/** A large batch counts as several, which bounds the work that one doubt can cause. */
const RECORDS_PER_BATCH = 1000;
const EARLIER_BATCHES_SEARCHED = 8;
const MAX_DOUBTS = 32;

/** A run of a batch's records that were stored before. */
export interface Repeat {
  readonly index: number;
  readonly count: number;
  readonly sent: SentBatch;
}

/** Records in the log whose producer heard of no success, and so may send them again. */
interface Doubt {
  sent: SentBatch;
  signature: Signature;
  /** The connection that gave no answer. A retry comes on another. */
  readonly silentLink: Link | undefined;
  readonly keepsTimestamps: boolean;
  readonly untilMs: number;
  batchesLeft: number;
}

/** These stamp a record anew at each attempt. KafkaJS is among the clients that give no name. */
const RESTAMPING_SOFTWARE = ['', 'sarama', 'platformatic-kafka'];
const keepsTimestamps = ({ clientSoftware }: ProducedBatch): boolean =>
  !RESTAMPING_SOFTWARE.includes(clientSoftware);

const NO_REPEATS: readonly Repeat[] = [];

/** Matches an outside producer's batches against those in doubt. With none in doubt, it reads no record. */
export class Doubts {
  readonly #clock: Clock;
  readonly #book: Book;
  readonly #window: RecentBatches;
  readonly #byPartition = new Map<PartitionLedger, Doubt[]>();

  constructor(clock: Clock, book: Book, window: RecentBatches) {
    this.#clock = clock;
    this.#book = book;
    this.#window = window;
  }

  /** `outcome` is the error that the producer was sent, or the connection on which it heard nothing. */
  raise(batch: ProducedBatch, repeats: readonly Repeat[], outcome: string | Link): void {
    const partition = this.#book.open(batch.replica);
    const keeps = keepsTimestamps(batch);
    const signature = signatureOf(batch.bytes as Buffer, keeps);
    const doubts = this.#byPartition.get(partition) ?? [];
    const add = (sent: SentBatch, from: number, to: number): void => {
      doubts.push({
        sent,
        signature: signature.slice(from, to),
        silentLink: typeof outcome === 'string' ? undefined : outcome,
        keepsTimestamps: keeps,
        untilMs: this.#clock.nowMs() + (keeps ? RETRY_WINDOW_MS : RESTAMPED_RETRY_WINDOW_MS),
        batchesLeft: BATCHES_SEARCHED,
      });
    };
    const addNew = (from: number, to: number): void => {
      if (from === to) return;
      const copies = [copyOf(partition, batch, from, to)];
      const unheard = { code: typeof outcome === 'string' ? outcome : null };
      add({ producer: batch.clientId, copies, outcome: 'pending', unheard }, from, to);
    };
    let next = 0;
    for (const { index, count, sent } of repeats) {
      addNew(next, index);
      add(sent, index, (next = index + count));
    }
    addNew(next, signature.length);
    this.#byPartition.set(partition, doubts.slice(-MAX_DOUBTS));
  }

  /** A broker that had frozen answered after all. */
  lift(batch: ProducedBatch): void {
    if (this.#byPartition.size === 0) return;
    const isOfBatch = ({ leaderEpoch, startOffset }: Copy): boolean =>
      leaderEpoch === batch.leaderEpoch && startOffset >= batch.startOffset && startOffset < batch.endOffset;
    this.#retain(this.#book.open(batch.replica), ({ sent }) => !sent.copies.some(isOfBatch));
  }

  forget(isGone: (partition: PartitionLedger) => boolean): void {
    for (const partition of this.#byPartition.keys())
      if (isGone(partition)) this.#byPartition.delete(partition);
  }

  /** Files each run of the batch that repeats records in doubt. */
  match(batch: ProducedBatch, link: Link): readonly Repeat[] {
    if (this.#byPartition.size === 0) return NO_REPEATS;
    const partition = this.#book.open(batch.replica);
    const keeps = keepsTimestamps(batch);
    const repeats: Repeat[] = [];
    let signature: Signature | undefined;
    this.#retain(partition, (doubt) => {
      if (this.#clock.nowMs() > doubt.untilMs) return false;
      if (doubt.sent.producer !== batch.clientId || doubt.keepsTimestamps !== keeps) return true;
      if (doubt.silentLink === link) return true;
      signature ??= signatureOf(batch.bytes as Buffer, keeps);
      const last = repeats.at(-1);
      const index = findRun(signature, doubt.signature, last && last.index + last.count);
      const count = Math.min(doubt.signature.length, signature.length - index);
      if (index === -1 || (!keeps && count < doubt.signature.length))
        return (doubt.batchesLeft -= Math.ceil(signature.length / RECORDS_PER_BATCH)) > 0;
      if (this.#isHabit(partition, doubt)) return false;
      const sent = takeFront(partition, doubt, count);
      sent.copies.push(copyOf(partition, batch, index, index + count));
      if (sent.copies.length === 2) partition.list(sent);
      else partition.mishaps.edit();
      repeats.push({ index, count, sent });
      return doubt.signature.length > 0;
    });
    return repeats;
  }

  /** The same records were written just before, with no doubt about them: to send them again proves nothing. */
  #isHabit({ ref }: PartitionLedger, { sent, signature, keepsTimestamps }: Doubt): boolean {
    const [first, second] = sent.copies;
    if (!first || second) return false;
    const before = this.#window.of(ref, ({ endOffset }) => endOffset <= first.startOffset);
    return before.slice(-EARLIER_BATCHES_SEARCHED).some(({ bytes }) => {
      const earlier = signatureOf(bytes, keepsTimestamps);
      const index = findRun(earlier, signature);
      return index !== -1 && index + signature.length <= earlier.length;
    });
  }

  #retain(partition: PartitionLedger, stays: (doubt: Doubt) => boolean): void {
    const doubts = this.#byPartition.get(partition)?.filter(stays) ?? [];
    if (doubts.length > 0) this.#byPartition.set(partition, doubts);
    else this.#byPartition.delete(partition);
  }
}

function copyOf(partition: PartitionLedger, batch: ProducedBatch, from: number, to: number): Copy {
  return {
    leaderEpoch: batch.leaderEpoch,
    startOffset: batch.startOffset + from,
    endOffset: batch.startOffset + to,
    acknowledgement: partition.acknowledgementOf(batch, batch.clientId),
    overtakenBy: [],
  };
}

/** Takes the first records out of a doubt. A client that batches a retry afresh can leave the rest for its next. */
function takeFront(partition: PartitionLedger, doubt: Doubt, count: number): SentBatch {
  const front = doubt.sent;
  doubt.signature = doubt.signature.slice(count);
  if (doubt.signature.length === 0) return front;
  const rest = front.copies.map((copy) => ({ ...copy, startOffset: copy.startOffset + count }));
  const fronts = front.copies.map((copy) => ({ ...copy, endOffset: copy.startOffset + count }));
  front.copies.splice(0, fronts.length, ...fronts);
  doubt.sent = { ...front, copies: rest };
  if (rest.length > 1) partition.list(doubt.sent);
  return front;
}
