import { formatListIn, spaced } from '../../../shared/format.ts';
import type { TimelineEntry } from '../../../shared/state.ts';
import { defineWords, type Language } from '../../../shared/words.ts';
import { comparePartitions, partitionName, type TopicPartition } from '../../../shared/topic-partition.ts';
import type { Clock } from '../../runtime/clock.ts';
import type { DeferredWrites } from '../../storage/deferred-writes.ts';
import { wordActor, wordGroup } from './actor-wording.ts';
import { wordControl } from './control-wording.ts';
import { PARTITIONS, type WorldEvent } from './event.ts';
import { wordReplication } from './log-wording.ts';

export const MAX_ENTRIES = 2000;
/** What befalls many partitions within this time, as when a broker dies, makes one entry. */
const MOMENT_MS = 50;
const NAMED_PARTITIONS = 3;

const WORDS = defineWords(
  { andMore: (names: string[], more: number) => `${names.join(', ')} and ${more} more` },
  { andMore: (names, more) => `${names.join('、')} 等 ${names.length + more} 个分区` },
);

/** An entry whose text may still hold `PARTITIONS`. */
interface Draft extends TimelineEntry {
  readonly partitions: TopicPartition[];
}

type Row = Omit<TimelineEntry, 'text'> & TimelineEntry['text'];

/** What happened lately, in plain words. It leaves out the steady traffic of records. */
export class Timeline {
  readonly #clock: Clock;
  readonly #writes: DeferredWrites;
  readonly #unsaved = new Map<number, Draft>();
  #moment = { endMs: -1, drafts: new Map<string, Draft>() };
  #lastId: number;
  #revision = 0;

  constructor(clock: Clock, writes: DeferredWrites) {
    this.#clock = clock;
    this.#writes = writes;
    this.#lastId =
      writes.database.prepare<[], number | null>('SELECT max(id) FROM timeline').pluck().get() ?? 0;
  }

  get lastId(): number {
    return this.#lastId;
  }

  /** Rises with each new entry, and when one comes to name more partitions. */
  get revision(): number {
    return this.#revision;
  }

  add(event: WorldEvent): void {
    const worded = wordControl(event) ?? wordReplication(event) ?? wordGroup(event) ?? wordActor(event);
    if (!worded) return;
    const { tone, text, partition } = worded;
    const nowMs = this.#clock.nowMs();
    if (nowMs > this.#moment.endMs) this.#moment = { endMs: nowMs + MOMENT_MS, drafts: new Map() };
    const { drafts } = this.#moment;
    const draft = drafts.get(text.en) ?? {
      id: ++this.#lastId,
      atMs: this.#clock.wallMs(),
      tone,
      text,
      partitions: [],
    };
    if (partition) {
      draft.partitions.push(partition);
      drafts.set(text.en, draft);
    }
    this.#unsaved.set(draft.id, draft);
    this.#unsaved.delete(this.#lastId - MAX_ENTRIES);
    this.#revision++;
    // Saving the news of a failed save would fail in its turn, without end.
    if (event.type !== 'save-failed') this.#writes.defer(this.#save);
  }

  after(afterId: number, limit: number): TimelineEntry[] {
    const floorId = Math.max(afterId, this.#lastId - limit);
    const saved = this.#writes.database
      .prepare<[number], Row>('SELECT id, at_ms AS atMs, tone, en, zh FROM timeline WHERE id > ?')
      .all(floorId)
      .filter(({ id }) => !this.#unsaved.has(id))
      .map(({ en, zh, ...entry }) => ({ ...entry, text: { en, zh } }));
    const unsaved = [...this.#unsaved.values()].filter(({ id }) => id > floorId).map(finish);
    return [...saved, ...unsaved].sort((a, b) => a.id - b.id);
  }

  flush(): void {
    this.#writes.flush();
  }

  readonly #save = (): (() => void) => {
    const { database } = this.#writes;
    const insert = database.prepare('INSERT OR REPLACE INTO timeline VALUES (?, ?, ?, ?, ?)');
    for (const { id, atMs, tone, text } of this.#unsaved.values().map(finish))
      insert.run(id, atMs, tone, text.en, text.zh);
    database.prepare('DELETE FROM timeline WHERE id <= ?').run(this.#lastId - MAX_ENTRIES);
    return () => this.#unsaved.clear();
  };
}

function finish({ partitions, text, ...entry }: Draft): TimelineEntry {
  const names = [...new Set(partitions.toSorted(comparePartitions).map(partitionName))];
  const list = (language: Language): string =>
    names.length <= NAMED_PARTITIONS
      ? formatListIn(language, names)
      : WORDS[language].andMore(names.slice(0, NAMED_PARTITIONS - 1), names.length - NAMED_PARTITIONS + 1);
  const fill = (language: Language): string => text[language].replace(PARTITIONS, () => list(language));
  return { ...entry, text: { en: fill('en'), zh: spaced(fill('zh')) } };
}
