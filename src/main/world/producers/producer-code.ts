import type { CodeLog } from '../../../shared/actors/pipeline.ts';
import type { CodeSlot, ProducerSpec } from '../../../shared/actors/producer.ts';
import { CodeError } from '../../../shared/code-error.ts';
import type { RecordInput } from '../../../shared/records.ts';
import type { TopicLayout } from '../../client/producer/record.ts';
import type { Clock } from '../../runtime/clock.ts';
import type { Random } from '../../runtime/random.ts';
import type { Task } from '../../runtime/task.ts';
import type { FunctionKind } from '../../sandbox/kind.ts';
import { UserFunction, type Pace } from '../../sandbox/user-function.ts';
import { INTERCEPTOR, PARTITIONER, SERIALIZER, type Acknowledgement } from './code-kinds.ts';
import { SlotError, type Outgoing } from './outgoing.ts';

type FunctionOf<Kind> =
  Kind extends FunctionKind<infer Context, infer Input, infer Output>
    ? UserFunction<Context, Input, Output>
    : never;
type Slotted = FunctionOf<typeof INTERCEPTOR | typeof SERIALIZER | typeof PARTITIONER>;

/** Of `partition(topic, key, value, cluster)`. */
const VALUE_ARGUMENT = 2;
const SERIALIZER_SLOTS = [
  ['keySerializer', 'key', 'keyBytes'],
  ['valueSerializer', 'value', 'valueBytes'],
] as const;

/** The user's code in one producer. Entering the sandbox is dear, so each stage takes many records at once. */
export class ProducerCode {
  readonly interceptors: readonly FunctionOf<typeof INTERCEPTOR>[];
  readonly keySerializer: FunctionOf<typeof SERIALIZER> | undefined;
  readonly valueSerializer: FunctionOf<typeof SERIALIZER> | undefined;
  readonly partitioner: FunctionOf<typeof PARTITIONER> | undefined;
  readonly #topic: string;
  readonly #slots = new Map<CodeSlot, Slotted>();

  constructor(spec: Omit<ProducerSpec, 'name'>, clock: Clock, random: Random) {
    const make = <Context, Input, Output>(
      slot: CodeSlot,
      kind: FunctionKind<Context, Input, Output>,
      source: string,
    ): UserFunction<Context, Input, Output> => {
      const made = new UserFunction(kind, source, clock, random.fork('code'));
      this.#slots.set(slot, made as Slotted);
      return made;
    };
    const { topic, interceptors, keySerializer, valueSerializer, partitioner } = spec;
    this.#topic = topic;
    this.interceptors = interceptors.map((source, index) => make(index, INTERCEPTOR, source));
    if (keySerializer !== null) this.keySerializer = make('keySerializer', SERIALIZER, keySerializer);
    if (valueSerializer !== null) this.valueSerializer = make('valueSerializer', SERIALIZER, valueSerializer);
    if (partitioner !== null) this.partitioner = make('partitioner', PARTITIONER, partitioner);
  }

  get usable(): boolean {
    return this.#slots.values().every(({ usable }) => usable);
  }

  get hearsOutcomes(): boolean {
    return this.interceptors.some((code) => code.defines('onAcknowledgement'));
  }

  get logs(): CodeLog[] {
    return [...this.#slots].flatMap(([slot, { logs }]) => (logs.length > 0 ? { slot, lines: logs } : []));
  }

  /** Throws a SlotError if a piece does not load. */
  *load(): Task {
    for (const [slot, code] of this.#slots) {
      try {
        yield* code.load();
      } catch (error) {
        throw error instanceof CodeError ? new SlotError(error, slot) : error;
      }
    }
  }

  /** Intercepts and serializes. It returns fewer records if `pace` says to stop, or after an overrun. */
  *prepare(inputs: readonly RecordInput[], pace: Pace): Task<Outgoing[]> {
    yield* this.load();
    let records = inputs.map((given) => this.#outgoing(given));
    for (const [slot, interceptor] of this.interceptors.entries()) {
      if (!interceptor.defines('onSend')) continue;
      const context = { topic: this.#topic, hook: 'onSend' } as const;
      const answers = yield* interceptor.runAll(context, records.map(fieldsOf), pace);
      records = records.slice(0, answers.length);
      records.forEach((record, index) => {
        const answer = answers[index];
        if (!(answer instanceof CodeError))
          return Object.assign(record, { partition: undefined, timestampMs: undefined }, answer);
        // A throw is skipped, as in Java. An overrun would have hung Java's send, so it is no mere throw.
        if (index === answers.length - 1 && !interceptor.usable)
          record.failure ??= new SlotError(answer, slot);
        else (record.skipped ??= []).push(new SlotError(answer, slot));
      });
    }
    for (const [slot, text, bytes] of SERIALIZER_SLOTS) {
      const texts = this[slot] ? records.map((record) => record[text]) : [];
      const answers = yield* this[slot]?.runAll(this.#topic, texts, pace) ?? [];
      if (answers) records = records.slice(0, answers.length);
      records.forEach((record, index) => {
        const answer = answers?.[index];
        if (answer instanceof CodeError) record.failure ??= new SlotError(answer, slot);
        else record[bytes] = answer;
      });
    }
    return records;
  }

  /** Places the first record, and as many more as fit in one slice, save those that need no partitioner. */
  decide(records: readonly Outgoing[], { partitionCount, availablePartitions }: TopicLayout): void {
    const asking = records.filter(needsPlacing);
    if (!this.partitioner || asking.length === 0) return;
    const sendsValue = !this.partitioner.ignores(VALUE_ARGUMENT);
    const answers = this.partitioner.runSlice(
      { topic: this.#topic, partitionCount, availablePartitions },
      asking.map(({ key, value }) => (sendsValue ? [key, value] : key)),
    );
    asking.forEach((record, index) => {
      const answer = answers[index];
      record.decided = answer instanceof CodeError ? new SlotError(answer, 'partitioner') : answer;
    });
  }

  /** Returns what the interceptors threw. */
  *acknowledge(outcomes: readonly Acknowledgement[], pace: Pace): Task<SlotError[]> {
    const failures: SlotError[] = [];
    for (const [slot, interceptor] of this.interceptors.entries()) {
      if (!interceptor.defines('onAcknowledgement')) continue;
      const answers = yield* interceptor.runAll(
        { topic: this.#topic, hook: 'onAcknowledgement' },
        outcomes,
        pace,
      );
      const thrown = answers.findLast((answer) => answer instanceof CodeError);
      if (thrown) failures.push(new SlotError(thrown, slot));
    }
    return failures;
  }

  dispose(): void {
    for (const code of this.#slots.values()) code.dispose();
  }

  /** Every field is there from the start, so that all records have one shape. */
  #outgoing(given: RecordInput): Outgoing {
    const { key, value, headers, partition, timestampMs } = given;
    return {
      topic: this.#topic,
      key,
      value,
      headers,
      partition,
      timestampMs,
      given,
      sendId: undefined,
      skipped: undefined,
      keyBytes: undefined,
      valueBytes: undefined,
      decided: undefined,
      failure: undefined,
    };
  }
}

export function needsPlacing({ partition, failure, decided }: Outgoing): boolean {
  return partition === undefined && !failure && decided === undefined;
}

function fieldsOf({ key, value, headers, partition, timestampMs }: Outgoing): RecordInput {
  return { key, value, headers, partition, timestampMs };
}
