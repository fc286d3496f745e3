import type { Command } from '../../shared/commands.ts';
import type { Overrides } from '../../shared/settings/setting.ts';
import type { WorldState } from '../../shared/state.ts';
import { UserError } from '../../shared/user-error.ts';
import type { Clock } from '../runtime/clock.ts';
import { MemoryFileSystem } from '../runtime/memory-file-system.ts';
import { isMap } from './measures/values.ts';

/** Labs come from other people. These limits are counted, so a run meets them at the same event everywhere. */
export const MAX_RUN_MS = 3_600_000;
const MAX_TICKS = 2_000_000;
const MAX_WRITTEN_MIB = 256;

const MAX_PARTITIONS = 200;
const MAX_ACTORS = 40;
const MAX_RECORDS_PER_SECOND = 10_000;
/** A batch is built and compressed within one event, and a buffer fills with no write to count. */
const MAX_SIZES_MIB: Readonly<Record<string, number>> = {
  'batch.size': 16,
  'max.request.size': 16,
  'buffer.memory': 64,
};

export function checkSpending(eventCount: number, writtenBytes: number): void {
  if (eventCount > MAX_TICKS) throw new UserError(`A lab runs for ${MAX_TICKS} events at most.`);
  if (writtenBytes > MAX_WRITTEN_MIB * 2 ** 20)
    throw new UserError(`A lab writes ${MAX_WRITTEN_MIB} MiB at most.`);
}

/** Refuses what would be too much within one event, which no count of events could stop. */
export function checkLimits(command: Command, state: () => WorldState): void {
  checkPartitionCounts(command);
  if (command.type === 'terminal.run') checkLine(command.line);
  if (command.type === 'producer.save') checkSizes(command.producer.settings);
  if (command.type === 'producer.start' && command.stream.recordsPerSecond > MAX_RECORDS_PER_SECOND)
    throw new UserError(`In a lab, a stream sends at most ${MAX_RECORDS_PER_SECOND} records a second.`);
  if (command.type !== 'producer.save' && command.type !== 'consumer.save') return;
  const { producers, consumers } = state();
  const { name } = command.type === 'producer.save' ? command.producer : command.consumer;
  if (new Set([name, ...[...producers, ...consumers].map(({ spec }) => spec.name)]).size > MAX_ACTORS)
    throw new UserError(`A lab has at most ${MAX_ACTORS} producers and consumers.`);
}

function checkSizes(settings: Overrides): void {
  for (const [name, maxMib] of Object.entries(MAX_SIZES_MIB))
    if (Number(settings[name]) > maxMib * 2 ** 20)
      throw new UserError(`In a lab, ${name} is at most ${maxMib} MiB.`);
}

/** A line may hold several commands, and a flag may be shortened, quoted in part, or begin with another dash. */
function checkLine(line: string): void {
  const bare = line.replace(/[\\'"“”‘’]/g, '');
  for (const [, partitions] of bare.matchAll(/[-–—.]pa[a-z]*[\s=]+\+?(\d+)/g))
    checkPartitionCounts({ partitions });
  for (const [list] of bare.matchAll(/\d[\d\s:,]*/g)) checkPartitionCounts({ replicas: list.split(',') });
}

/** A count of partitions is a field of some commands, and the end of the names of several settings. */
export function checkPartitionCounts(value: object): void {
  for (const [key, part] of Object.entries(value)) {
    if (isMap(part)) checkPartitionCounts(part);
    const count =
      key === 'replicas' && Array.isArray(part) ? part.length : key.endsWith('partitions') && part;
    if (!Array.isArray(count) && Number(count) > MAX_PARTITIONS)
      throw new UserError(`In a lab, a topic has at most ${MAX_PARTITIONS} partitions.`);
  }
}

/** A lab's disks are memory, so what is written to them is counted. */
export class MeteredFiles extends MemoryFileSystem {
  readonly #clock: Clock;
  readonly #meter: { bytes: number };

  constructor(clock: Clock, meter = { bytes: 0 }) {
    super(clock);
    this.#clock = clock;
    this.#meter = meter;
  }

  get writtenBytes(): number {
    return this.#meter.bytes;
  }

  /** The disks of another cluster, which count towards the same limit. */
  sibling(): MeteredFiles {
    return new MeteredFiles(this.#clock, this.#meter);
  }

  override write(path: string, position: number, chunks: readonly Buffer[]): void {
    for (const chunk of chunks) this.#meter.bytes += chunk.length;
    super.write(path, position, chunks);
  }
}
