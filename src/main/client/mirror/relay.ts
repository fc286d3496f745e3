import { Signal } from '../../runtime/signal.ts';
import type { Alarm } from '../network/alarm.ts';
import type { TopicPartition } from '../../../shared/topic-partition.ts';
import { audit } from './audit.ts';
import { PARTITION_FETCH_BYTES } from '../network/fetch.ts';
import type { Flow } from './flow.ts';
import { read } from './reading.ts';
import { Shuttle } from './shuttle.ts';
import type { Side } from './side.ts';
import { write } from './writing.ts';

const MAX_QUEUED_BYTES = 32 * 2 ** 20;
const REQUEST_BYTES = 4 * 2 ** 20;
/** For each leader of the source. Each holds a fetch from either side. */
const AUDITS_AT_ONCE = 8;

/** Moves the records of some partitions, batch by batch. It reads ahead while it writes, within a bound. */
export class Relay {
  /** A request has ended. */
  readonly changed = new Signal();
  readonly #source: Side;
  readonly #target: Side;
  readonly #alarm: Alarm;
  readonly #reads: Shuttle;
  readonly #writes: Shuttle;
  readonly #audits: Shuttle;
  #flows: readonly Flow[] = [];
  #isHalted = false;

  constructor(source: Side, target: Side) {
    this.#source = source;
    this.#target = target;
    this.#alarm = source.session.alarm(() => this.#move());
    this.#reads = new Shuttle(source, this.#alarm, ({ reading }) => reading);
    this.#writes = new Shuttle(target, this.#alarm, ({ writing }) => writing);
    this.#audits = new Shuttle(source, this.#alarm, ({ reading }) => reading);
    this.#watch(source, (flow) => flow);
    this.#watch(target, (flow) => flow.target);
  }

  get flows(): readonly Flow[] {
    return this.#flows;
  }

  /** Every write has had its answer, so the positions say exactly what the target holds. */
  get isSettled(): boolean {
    return this.#flows.every(({ parcel }) => !parcel);
  }

  carry(flows: readonly Flow[]): void {
    this.#flows = flows;
    this.#source.follow(flows.map(({ topic }) => topic));
    this.#target.follow(flows.map(({ target }) => target.topic));
    this.#alarm.ringSoon();
  }

  /** It begins nothing new, but still finds out what became of the writes under way. */
  halt(): void {
    this.#isHalted = true;
  }

  /** A log can only go back behind a new connection or a new leader epoch. */
  #watch(side: Side, partitionOf: (flow: Flow) => TopicPartition): void {
    const epochs = new WeakMap<Flow, number>();
    side.view.changed.listen(() => {
      for (const flow of this.#flows) {
        const epoch = side.view.partition(partitionOf(flow))?.leaderEpoch;
        if (epoch === undefined) continue;
        if (epoch !== (epochs.get(flow) ?? epoch)) flow.distrust();
        epochs.set(flow, epoch);
      }
      this.#alarm.ringSoon();
    });
    side.session.brokers.lost.listen(() => {
      for (const flow of this.#flows) if (!side.isInTouch(partitionOf(flow))) flow.distrust();
    });
  }

  #move(): void {
    this.#write();
    if (!this.#isHalted) {
      this.#audit();
      this.#read();
    }
    this.changed.notify();
  }

  #write(): void {
    const waiting = this.#flows.filter((flow) =>
      this.#isHalted ? flow.parcel : !flow.isDrained && !flow.awaitsRetention,
    );
    for (const [link, due] of this.#writes.due(waiting, ({ target }) => target)) {
      let roomBytes = REQUEST_BYTES;
      const packed = (flow: Flow): void => void (roomBytes -= flow.nextParcel()?.batch.length ?? 0);
      const flows = due.filter(
        (flow) => roomBytes > 0 && this.#writes.tolerating(flow, packed) && flow.parcel,
      );
      if (flows.length > 0) this.#writes.send(link, flows, write(this.#target, link, flows));
    }
  }

  #audit(): void {
    const doubted = this.#flows.filter(
      (flow) => flow.doubt && flow.isDrained && this.#target.view.partition(flow.target),
    );
    for (const [link, due] of this.#audits.due(doubted, (flow) => flow)) {
      const flows = due.slice(0, AUDITS_AT_ONCE);
      this.#audits.send(link, flows, audit(this.#source, this.#target, flows));
    }
  }

  #read(): void {
    if (this.#flows.reduce((sum, { queuedBytes }) => sum + queuedBytes, 0) >= MAX_QUEUED_BYTES) return;
    const isFull = ({ queuedBytes }: Flow): boolean => queuedBytes >= PARTITION_FETCH_BYTES;
    const open = this.#flows.filter(
      (flow) =>
        !flow.doubt &&
        flow.fetchOffset < flow.limit &&
        (flow.isDrained || !(flow.writing.problem || flow.awaitsRetention)),
    );
    for (const [link, flows] of this.#reads.due(open, (flow) => flow))
      // A fetch for the idle partitions alone would be held, and keep the busy ones waiting behind it.
      if (!flows.some(isFull)) this.#reads.send(link, flows, read(this.#source, link, flows));
  }
}
