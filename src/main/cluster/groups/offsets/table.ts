import type { GroupRecord, RecordValue } from '../records.ts';

type OffsetRecord = GroupRecord<'offset'>;
export type OffsetKey = OffsetRecord['key'];

export interface Commit {
  readonly key: OffsetKey;
  readonly value: RecordValue<'offset'>;
  /** Its place among the commits of the log. */
  readonly order: number;
}

/** The partition comes first, as a topic's name may hold digits and dashes. */
const slotOf = ({ topic, partition }: OffsetKey): string => `${partition}-${topic}`;

class Commits {
  readonly #byGroup = new Map<string, Map<string, Commit>>();

  get(key: OffsetKey): Commit | undefined {
    return this.#byGroup.get(key.groupId)?.get(slotOf(key));
  }

  ofGroup(groupId: string): Commit[] {
    return [...(this.#byGroup.get(groupId)?.values() ?? [])];
  }

  all(): Commit[] {
    return [...this.#byGroup.keys()].flatMap((groupId) => this.ofGroup(groupId));
  }

  put(commit: Commit): void {
    const ofGroup = this.#byGroup.get(commit.key.groupId) ?? new Map<string, Commit>();
    this.#byGroup.set(commit.key.groupId, ofGroup.set(slotOf(commit.key), commit));
  }

  delete(key: OffsetKey): void {
    const ofGroup = this.#byGroup.get(key.groupId);
    ofGroup?.delete(slotOf(key));
    if (ofGroup?.size === 0) this.#byGroup.delete(key.groupId);
  }
}

/** A commit that took effect, or a removal (no `value`), with the offset that it replaced. */
export interface OffsetChange {
  readonly key: OffsetKey;
  readonly value: RecordValue<'offset'> | null;
  readonly previousOffset: number;
}

/** The offsets of a shard's groups, and those that wait for a transaction to end. */
export class OffsetTable {
  readonly #stable = new Commits();
  readonly #pendingByProducer = new Map<number, Commits>();
  #nextOrder = 0;

  get(key: OffsetKey): Commit | undefined {
    return this.#stable.get(key);
  }

  ofGroup(groupId: string): Commit[] {
    return this.#stable.ofGroup(groupId);
  }

  isPending(key: OffsetKey): boolean {
    return this.#pendingByProducer.values().some((pending) => pending.get(key));
  }

  pendingOfGroup(groupId: string): Commit[] {
    return [...this.#pendingByProducer.values()].flatMap((pending) => pending.ofGroup(groupId));
  }

  /** Returns nothing for a record that changes no stable offset. */
  apply({ key, value }: OffsetRecord, producerId: number | undefined): OffsetChange | undefined {
    if (!value) return this.#remove(key);
    const commit = { key, value, order: this.#nextOrder++ };
    if (producerId === undefined) return this.#put(commit);
    const pending = this.#pendingByProducer.get(producerId) ?? new Commits();
    this.#pendingByProducer.set(producerId, pending);
    pending.put(commit);
    return undefined;
  }

  /** The later record wins, not the later marker, since that is what compaction will leave. */
  endTransaction(producerId: number, committed: boolean): OffsetChange[] {
    const pending = this.#pendingByProducer.get(producerId);
    this.#pendingByProducer.delete(producerId);
    if (!pending || !committed) return [];
    return pending
      .all()
      .filter(({ key, order }) => order > (this.get(key)?.order ?? -1))
      .map((commit) => this.#put(commit));
  }

  #put(commit: Commit): OffsetChange {
    const previousOffset = this.get(commit.key)?.value.offset ?? -1;
    this.#stable.put(commit);
    return { key: commit.key, value: commit.value, previousOffset };
  }

  #remove(key: OffsetKey): OffsetChange | undefined {
    const previous = this.get(key);
    for (const commits of [this.#stable, ...this.#pendingByProducer.values()]) commits.delete(key);
    return previous && { key, value: null, previousOffset: previous.value.offset };
  }
}
