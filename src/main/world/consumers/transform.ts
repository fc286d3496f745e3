import { z } from 'zod';
import type { CodeError } from '../../../shared/code-error.ts';
import { payloadSchema } from '../../../shared/records.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';
import type { ClientEnvironment } from '../../client/environment.ts';
import type { Payload } from '../../client/producer/record.ts';
import type { Process } from '../../runtime/process.ts';
import { sleep, type Task } from '../../runtime/task.ts';
import type { FunctionKind } from '../../sandbox/kind.ts';
import { UserFunction } from '../../sandbox/user-function.ts';

/** For the JSON around an input's text. */
const OVERHEAD = 128;

const answerSchema = z.object({ key: payloadSchema.optional(), value: payloadSchema }).nullable();

type Answer = z.output<typeof answerSchema>;

interface Input extends Pick<ConsumerRecord, 'topic' | 'partition' | 'offset' | 'timestampMs'> {
  key: string | null;
  value: string | null;
}

export const TRANSFORM: FunctionKind<null, Input, Answer> = {
  names: ['transform'],
  signature: 'transform(record)',
  adapter: '({ entry }) => (record) => entry(record)',
  lengthOf: ({ key, value }) => OVERHEAD + (key?.length ?? 0) + (value?.length ?? 0),
  read: (answer) => answerSchema.safeParse(answer).data,
  refusal: (answered) =>
    `The transform returned ${answered}, but it must return { key, value } as text, or null to leave the record out.`,
};

/** A user's function from a record to its output. Entering the sandbox is dear, so it answers a slice ahead. */
export class Transform {
  readonly #process: Process;
  readonly #function: UserFunction<null, Input, Answer>;
  readonly #answers = new WeakMap<ConsumerRecord, Answer | CodeError>();

  constructor({ process, random }: ClientEnvironment, code: string) {
    this.#process = process;
    this.#function = new UserFunction(TRANSFORM, code, process, random.fork('transform'));
    process.onExit(() => this.#function.dispose());
  }

  /** `inHand` starts with the record. Null leaves it out. */
  *apply(
    record: ConsumerRecord,
    inHand: () => ConsumerRecord[],
  ): Task<{ key: Payload; value: Payload } | null> {
    if (!this.#answers.has(record)) yield* this.#answerSlice(inHand());
    const answer = this.#answers.get(record);
    if (answer instanceof Error) throw answer;
    if (!answer) return null;
    const { key = textOf(record.key), value } = answer;
    return { key: unspoilt(key, record.key), value: unspoilt(value, record.value) };
  }

  *#answerSlice(records: readonly ConsumerRecord[]): Task {
    yield* this.#function.load();
    // The brokers get a turn between two slices.
    yield* sleep(this.#process, 1);
    const inputs = records.map(({ topic, partition, offset, timestampMs, key, value }) => ({
      topic,
      partition,
      offset,
      timestampMs,
      key: textOf(key),
      value: textOf(value),
    }));
    const answers = this.#function.runSlice(null, inputs);
    for (const [index, record] of records.slice(0, answers.length).entries())
      this.#answers.set(record, answers[index] ?? null);
  }
}

function textOf(bytes: Buffer | null): string | null {
  return bytes?.toString() ?? null;
}

/** Bytes that are not UTF-8 do not survive as text, so what the code left alone goes on as it came. */
function unspoilt(text: string | null, original: Buffer | null): Payload {
  return text === textOf(original) ? original : text;
}
