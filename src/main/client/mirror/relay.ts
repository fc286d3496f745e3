import { Signal } from '../../runtime/signal.ts';
import type { Alarm } from '../network/alarm.ts';
import type { Flow } from './flow.ts';
import { PARTITION_FETCH_BYTES, read } from './reading.ts';
import { Shuttle } from './shuttle.ts';
import type { Side } from './side.ts';
import { write } from './writing.ts';

const MAX_QUEUED_BYTES = 32 * 2 ** 20;
const REQUEST_BYTES = 4 * 2 ** 20;

/** Moves the records of some partitions, batch by batch. It reads ahead while it writes, within a bound. */
export class Relay {
  /** A request has ended. */
  readonly changed = new Signal();
  readonly #source: Side;
  readonly #target: Side;
  readonly #alarm: Alarm;
  readonly #reads: Shuttle;
  readonly #writes: Shuttle;
  #flows: readonly Flow[] = [];
  #isHalted = false;

  constructor(source: Side, target: Side) {
    this.#source = source;
    this.#target = target;
    this.#alarm = source.session.alarm(() => this.#move());
    this.#reads = new Shuttle(source, this.#alarm, ({ reading }) => reading);
    this.#writes = new Shuttle(target, this.#alarm, ({ writing }) => writing);
    for (const { view } of [source, target]) view.changed.listen(() => this.#alarm.ringSoon());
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
  }

  /** It begins nothing new, but still finds out what became of the writes under way. */
  halt(): void {
    this.#isHalted = true;
  }

  #move(): void {
    this.#write();
    if (!this.#isHalted) this.#read();
    this.changed.notify();
  }

  #write(): void {
    const waiting = this.#flows.filter((flow) => (this.#isHalted ? flow.parcel : !flow.isDrained));
    for (const [link, due] of this.#writes.due(waiting, ({ target }) => target)) {
      let roomBytes = REQUEST_BYTES;
      const packed = (flow: Flow): void => void (roomBytes -= flow.nextParcel()?.batch.length ?? 0);
      const flows = due.filter(
        (flow) => roomBytes > 0 && this.#writes.tolerating(flow, packed) && flow.parcel,
      );
      if (flows.length > 0) this.#writes.send(link, flows, write(this.#target, link, flows));
    }
  }

  #read(): void {
    if (this.#flows.reduce((sum, { queuedBytes }) => sum + queuedBytes, 0) >= MAX_QUEUED_BYTES) return;
    const isFull = ({ queuedBytes }: Flow): boolean => queuedBytes >= PARTITION_FETCH_BYTES;
    const open = this.#flows.filter(
      (flow) => flow.fetchOffset < flow.limit && (flow.isDrained || !flow.writing.problem),
    );
    for (const [link, flows] of this.#reads.due(open, (flow) => flow))
      // A fetch for the idle partitions alone would be held, and keep the busy ones waiting behind it.
      if (!flows.some(isFull)) this.#reads.send(link, flows, read(this.#source, link, flows));
  }
}
