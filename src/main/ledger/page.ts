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
  /** A page's findings have changed. Those that are new or different are given. */
  revised(partition: PartitionRef, changed: readonly Finding[]): void;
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
  #isClosed = false;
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

  /** It is never saved again. */
  close(): void {
    this.#isClosed = true;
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
    const known = this.#registrations;
    const before = new Map(this.#findings.map((finding) => [finding.id, finding]));
    const changed: Finding[] = [];
    this.#registrations = {};
    this.#findings = Array.from(conclude(this.#judge(this.#facts)), ([key, conclusion]) => {
      const registration = (this.#registrations[key] = known[key] ?? this.#binder.register());
      const old = before.get(registration.id);
      const finding = { ...registration, topic, topicId, partition, ...conclusion, cause: old?.cause ?? '' };
      if (old && isDeepStrictEqual(old, finding)) return old;
      finding.cause = wordFinding(conclusion, 'en');
      changed.push(finding);
      return finding;
    });
    if (changed.length > 0 || before.size !== this.#findings.length)
      this.#binder.revised(this.#partition, changed);
    return this.#findings;
  }

  readonly #save = (): void => {
    if (this.#isClosed) return;
    this.findings();
    const json = JSON.stringify({ facts: this.#facts, registrations: this.#registrations });
    this.#binder.store.putPage({ ...this.#partition, name: this.#name, json });
  };
}
