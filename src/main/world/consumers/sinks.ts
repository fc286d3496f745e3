import type { SinkStatus } from '../../../shared/actors/sink.ts';
import { compareText } from '../../../shared/topic-partition.ts';
import type { DeferredWrites } from '../../storage/deferred-writes.ts';
import type { Timeline } from '../timeline/timeline.ts';
import { SinkStore, type SinkTotals } from './sink-store.ts';
import { Sink, type SinkObserver } from './sink.ts';

/** A sink for each group. They are saved with the ledger, so that the two agree after any crash. */
export class Sinks {
  readonly #writes: DeferredWrites;
  readonly #timeline: Timeline;
  readonly #store: SinkStore;
  readonly #sinks = new Map<string, Sink>();

  constructor(writes: DeferredWrites, timeline: Timeline) {
    this.#timeline = timeline;
    this.#writes = writes;
    this.#store = new SinkStore(writes.database);
    for (const [group, totals] of this.#store.totals()) this.#add(group, totals);
  }

  /** Those of these groups, and any other that has been written to. */
  statuses(groups: readonly string[]): SinkStatus[] {
    for (const group of groups) this.open(group);
    return Array.from(this.#sinks.values(), ({ status }) => status)
      .filter(({ group, writeCount }) => writeCount > 0 || groups.includes(group))
      .sort((a, b) => compareText(a.group, b.group));
  }

  find(group: string): Sink | undefined {
    return this.#sinks.get(group);
  }

  open(group: string): Sink {
    return this.find(group) ?? this.#add(group);
  }

  #add(group: string, totals?: SinkTotals): Sink {
    const save = (): (() => void) => sink.save();
    const observer: SinkObserver = {
      onEdit: () => this.#writes.defer(save),
      onOutageChanged: (isDown) =>
        this.#timeline.add({ type: isDown ? 'sink-went-down' : 'sink-came-up', group }),
    };
    const sink: Sink = new Sink(group, this.#store, observer, totals);
    this.#sinks.set(group, sink);
    return sink;
  }
}
