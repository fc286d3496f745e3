import type { ImportOptions } from '../../shared/api/record-files.ts';
import { CodeError } from '../../shared/code-error.ts';
import { resolveProducerSettings } from '../../shared/settings/producer.ts';
import type { Overrides } from '../../shared/settings/setting.ts';
import { UserError } from '../../shared/user-error.ts';
import { hashedPartition } from '../client/producer/placement.ts';
import { toBytes } from '../client/producer/serialize.ts';
import type { Clock } from '../runtime/clock.ts';
import { Random } from '../runtime/random.ts';
import type { Task } from '../runtime/task.ts';
import { UserFunction } from '../sandbox/user-function.ts';
import { PARTITIONER } from '../world/producers/code-kinds.ts';
import { atLine, type FileRecord } from './record.ts';

type Choice = ImportOptions['partitioner'];

export function partitionerSettings(choice: Choice): Overrides {
  if (choice === 'sticky') return { 'partitioner.ignore.keys': 'true' };
  return typeof choice === 'string' ? { 'lab.partitioner': choice } : {};
}

/** Null where the producer settles it as it sends. */
export function foreseenPartition(record: FileRecord, choice: Choice, partitionCount: number): number | null {
  const settings = resolveProducerSettings(partitionerSettings(choice));
  return record.partition ?? hashedPartition(settings, toBytes(record.key), partitionCount);
}

const failure = ({ message }: CodeError): UserError => new UserError(`The partitioner failed. ${message}`);

/** A user's partitioner, for one pass over a file. Each pass draws the same numbers, so the check holds. */
export class CodePlacer {
  readonly #code;
  readonly #context;

  constructor(code: string, topic: string, partitionCount: number, clock: Clock) {
    this.#code = new UserFunction(PARTITIONER, code, clock, new Random('import'));
    this.#context = { topic, partitionCount, availablePartitions: [...Array(partitionCount).keys()] };
  }

  *place(records: readonly FileRecord[]): Task {
    try {
      yield* this.#code.load();
    } catch (error) {
      throw error instanceof CodeError ? failure(error) : error;
    }
    const needsValue = !this.#code.ignores(2);
    const answers = yield* this.#code.runAll(
      this.#context,
      records.map(({ key, value }) => [
        key?.toString() ?? null,
        (needsValue ? value : null)?.toString() ?? null,
      ]),
    );
    records.forEach((record, index) => {
      const answer = answers[index];
      if (answer instanceof CodeError) throw atLine(record.line, failure(answer));
      record.partition = answer;
    });
  }

  dispose(): void {
    this.#code.dispose();
  }
}
