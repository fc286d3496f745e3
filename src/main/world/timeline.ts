import type { TimelineEntry } from '../../shared/state.ts';
import { comparePartitions, partitionName, type TopicPartition } from '../client/topic-partition.ts';
import type { Clock } from '../runtime/clock.ts';
import { PARTITIONS, wordEvent, type WorldEvent } from './timeline-wording.ts';

const MAX_ENTRIES = 2000;
/** What befalls many partitions within this time, as when a broker dies, makes one entry. */
const MOMENT_MS = 50;
const NAMED_PARTITIONS = 3;

interface Draft extends Omit<TimelineEntry, 'id'> {
  readonly partitions: TopicPartition[];
}

/** What happened lately, in plain words. It leaves out the steady traffic of records. */
export class Timeline {
  readonly #clock: Clock;
  readonly #entries: TimelineEntry[] = [];
  readonly #drafts = new Map<string | number, Draft>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get lastId(): number {
    return this.#entries.at(-1)?.id ?? 0;
  }

  add(event: WorldEvent): void {
    const worded = wordEvent(event);
    if (!worded) return;
    const [tone, text, partition] = worded;
    if (this.#drafts.size === 0) this.#clock.after(MOMENT_MS, () => this.#publish());
    const key = partition ? text : this.#drafts.size;
    const draft = this.#drafts.get(key) ?? { atMs: this.#clock.wallMs(), tone, text, partitions: [] };
    if (partition) draft.partitions.push(partition);
    this.#drafts.set(key, draft);
  }

  after(afterId: number, limit: number): TimelineEntry[] {
    return this.#entries.slice(-limit).filter(({ id }) => id > afterId);
  }

  #publish(): void {
    for (const { atMs, tone, text, partitions } of this.#drafts.values())
      this.#entries.push({
        id: this.lastId + 1,
        atMs,
        tone,
        text: text.replace(PARTITIONS, () => list(partitions)),
      });
    this.#drafts.clear();
    this.#entries.splice(0, this.#entries.length - MAX_ENTRIES);
  }
}

function list(partitions: TopicPartition[]): string {
  const names = [...new Set(partitions.sort(comparePartitions).map(partitionName))];
  if (names.length > NAMED_PARTITIONS) names.push(`${names.splice(NAMED_PARTITIONS - 1).length} more`);
  const last = names.pop() ?? '';
  return names.length === 0 ? last : `${names.join(', ')} and ${last}`;
}
