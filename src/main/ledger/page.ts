import { isDeepStrictEqual } from 'node:util';
import type { PartitionRef } from '../../shared/events/cluster.ts';
import type { Finding } from '../../shared/ledger/findings.ts';
import { wordFinding } from '../../shared/ledger/cause-wording.ts';
import type { DeferredWrites } from '../storage/deferred-writes.ts';
import type { LedgerStore } from './store.ts';
import { conclude, type Judgement } from './verdict.ts';

/** Starts the name of each page about a group. */
export const GROUP_PREFIX = 'group:';

type Registration = Pick<Finding, 'id' | 'foundAtMs'>;

/** What pages need of the ledger that holds them. */
export interface Binder {
  readonly store: LedgerStore;
  register(): Registration;
  /** A page's findings have changed. */
  revised(partition: PartitionRef, findings: readonly Finding[]): void;
}

/**
 * Facts about one partition that change together, and are saved together. Findings are worked out from the
 * facts, and never stored, so one that a later event disproves simply does not come up again.
 */
export class Page<Facts> {
  #facts: Facts;
  #registrations: Record<string, Registration> = {};
  #findings: Finding[] = [];
  #stale = true;
  readonly #binder: Binder;
  readonly #writes: DeferredWrites;
  readonly #partition: PartitionRef;
  readonly #name: string;
  readonly #judge: (facts: Facts) => Judgement[];

  constructor(
    binder: Binder,
    partition: PartitionRef,
    name: string,
    facts: Facts,
    judge: (facts: Facts) => Judgement[],
  ) {
    this.#binder = binder;
    this.#writes = name.startsWith(GROUP_PREFIX) ? binder.store.groupWrites : binder.store.writes;
    this.#partition = partition;
    this.#name = name;
    this.#facts = facts;
    this.#judge = judge;
  }

  /** For reading only. */
  get facts(): Facts {
    return this.#facts;
  }

  /** The facts, for a change that the caller makes at once. */
  edit(): Facts {
    this.#stale = true;
    this.#writes.defer(this.#save);
    return this.#facts;
  }

  /** Returns the highest id that its findings have. */
  restore(json: string): number {
    const saved = JSON.parse(json) as { facts: Facts; registrations: Record<string, Registration> };
    this.#facts = { ...this.#facts, ...saved.facts };
    this.#registrations = saved.registrations;
    return Object.values(saved.registrations).reduce((highest, { id }) => Math.max(highest, id), 0);
  }

  findings(): readonly Finding[] {
    if (!this.#stale) return this.#findings;
    this.#stale = false;
    const { topic, topicId, partition } = this.#partition;
    const [before, known] = [this.#findings, this.#registrations];
    this.#registrations = {};
    this.#findings = [...conclude(this.#judge(this.#facts))].map(([key, conclusion]) => ({
      ...(this.#registrations[key] = known[key] ?? this.#binder.register()),
      topic,
      topicId,
      partition,
      ...conclusion,
      cause: wordFinding(conclusion, 'en'),
    }));
    if (!isDeepStrictEqual(before, this.#findings)) this.#binder.revised(this.#partition, this.#findings);
    return this.#findings;
  }

  readonly #save = (): void => {
    this.findings();
    const json = JSON.stringify({ facts: this.#facts, registrations: this.#registrations });
    this.#binder.store.putPage({ ...this.#partition, name: this.#name, json });
  };
}
