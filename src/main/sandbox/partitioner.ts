import type { QuickJSContext, QuickJSHandle } from 'quickjs-emscripten-core';
import { CodeError } from '../../shared/code-error.ts';
import type { TopicLayout } from '../client/producer/record.ts';
import type { Clock } from '../runtime/clock.ts';
import type { Random } from '../runtime/random.ts';
import { HARNESS } from './harness.ts';
import { WATCHDOG_MS, type Interpreter } from './interpreter.ts';
import { prepare } from './prepare.ts';

const FILE_NAME = 'partitioner.js';
const USER_FRAME = /partitioner\.js:(\d+)/;
/** In QuickJS's checks, which come every 10,000 steps. Steps replay exactly, as time would not. */
const CHECKS_PER_CALL = 100;
const CHECKS_PER_SLICE = 10;
const MAX_MESSAGE_LENGTH = 500;

export interface KeyAndValue {
  readonly key: string | null;
  readonly value: string | null;
}

/** What the harness says when the code gave no partition. */
interface Report {
  thrown?: string;
  stack?: string;
  answered?: string;
  line?: number;
}

/** A user's partitioner, with its own globals. They last from call to call. */
export class UserPartitioner {
  readonly #interpreter: Interpreter;
  readonly #realm: QuickJSContext;
  readonly #harness: QuickJSHandle;
  readonly #line: number;
  #checks = 0;
  #lastCheck = Infinity;
  #spent = false;

  /** Throws a CodeError if the code does not load. */
  constructor(interpreter: Interpreter, source: string, clock: Clock, random: Random) {
    const { script, line } = prepare(source, ['partition', 'partitioner']);
    const realm = interpreter.newRealm(() => ++this.#checks > this.#lastCheck);
    this.#interpreter = interpreter;
    this.#realm = realm;
    this.#line = line;

    const handles = [
      realm.unwrapResult(realm.evalCode(HARNESS, 'harness.js')),
      realm.newFunction('now', () => realm.newNumber(clock.wallMs())),
      realm.newFunction('random', () => realm.newNumber(random.fraction())),
    ] as const;
    this.#harness = realm.unwrapResult(realm.callFunction(handles[0], realm.undefined, handles.slice(1)));
    for (const handle of handles) handle.dispose();

    let report: Report | number = {};
    const finished = interpreter.watch(() => {
      const { value, error } = realm.evalCode(script, FILE_NAME) as Evaluated;
      report = error ? this.#reportOf(error) : this.#call('load', value);
    });
    const failure = finished ? this.#failure(report) : this.#overrun();
    if (!failure) return;
    this.dispose();
    throw failure;
  }

  /** False after an overrun of time or memory. Load the code again to go on. */
  get usable(): boolean {
    return !this.#spent && this.#interpreter.usable;
  }

  /**
   * Answers for the first record, and for as many more as fit in one slice of time. A failure is the last
   * answer, since nothing after it is sure to be sent.
   */
  decide(topic: string, layout: TopicLayout, records: readonly KeyAndValue[]): (number | CodeError)[] {
    const answers: (number | CodeError)[] = [];
    const sliceEnd = this.#checks + CHECKS_PER_SLICE;
    const finished = this.#interpreter.watch(() => {
      this.#call('setLayout', this.#realm.newString(JSON.stringify({ ...layout, topic })));
      for (const { key, value } of records) {
        const answer = this.#call('decide', this.#realm.newString(JSON.stringify([key, value])));
        answers.push(typeof answer === 'number' ? answer : this.#refusal(answer, topic, layout));
        if (typeof answer !== 'number' || this.#checks >= sliceEnd) return;
      }
    });
    if (!finished) answers.push(this.#overrun());
    if (!this.usable) this.dispose();
    return answers;
  }

  dispose(): void {
    this.#spent = true;
    if (!this.#interpreter.usable || !this.#realm.alive) return;
    this.#interpreter.watch(() => {
      this.#harness.dispose();
      this.#realm.dispose();
    });
  }

  /** Takes over the argument. */
  #call(name: string, argument: QuickJSHandle): Report | number {
    this.#lastCheck = this.#checks + CHECKS_PER_CALL;
    const { value, error } = this.#realm.callMethod(this.#harness, name, [argument]) as Evaluated;
    argument.dispose();
    if (error) return this.#reportOf(error);
    const answer = this.#take(value);
    return typeof answer === 'number' ? answer : (JSON.parse(String(answer)) as Report);
  }

  /** For what the harness could not catch: an interruption, or memory too short to describe an error. */
  #reportOf(error: QuickJSHandle): Report {
    const interrupted = this.#checks > this.#lastCheck;
    const { message = 'out of memory', stack } = (this.#take(error) ?? {}) as Partial<Error>;
    return { thrown: interrupted ? 'InternalError: interrupted' : `InternalError: ${message}`, stack };
  }

  #take(handle: QuickJSHandle): unknown {
    return handle.consume((value): unknown => this.#realm.dump(value));
  }

  #refusal(report: Report, topic: string, { partitionCount }: TopicLayout): CodeError {
    const choices = partitionCount === 1 ? '0' : `a whole number from 0 to ${partitionCount - 1}`;
    const answered = report.answered?.slice(0, MAX_MESSAGE_LENGTH);
    const message = `The partitioner returned ${answered}, but for ${topic} it must return ${choices}.`;
    return this.#failure(report) ?? new CodeError(message, report.line || this.#line);
  }

  #failure({ thrown, stack = '', line }: Report): CodeError | undefined {
    if (thrown === undefined) return undefined;
    const thrownLine = Number(USER_FRAME.exec(stack)?.[1]) || line || this.#line;
    if (thrown === 'InternalError: interrupted')
      return this.#exhausted('ran for a million steps without an answer. Does a loop never end?', thrownLine);
    // With no memory for an error, QuickJS throws null.
    if (thrown === 'InternalError: out of memory' || (thrown === 'The code threw null' && !line))
      return this.#exhausted('ran out of memory.', thrownLine);
    return new CodeError(`${thrown.slice(0, MAX_MESSAGE_LENGTH).replace(/\.$/, '')}.`, thrownLine);
  }

  #overrun(): CodeError {
    let failure = new CodeError('', 0);
    const reason = `was stopped after ${WATCHDOG_MS} ms, or nested too deeply.`;
    const finished = this.#interpreter.watch(() => (failure = this.#exhausted(reason, this.#line)));
    return finished ? failure : new CodeError(`The code ${reason}`, this.#line);
  }

  #exhausted(reason: string, line: number): CodeError {
    this.#spent = true;
    const loopLine = this.#call('busiestLoop', this.#realm.undefined);
    return new CodeError(`The code ${reason}`, (typeof loopLine === 'number' && loopLine) || line);
  }
}

type Evaluated = { value: QuickJSHandle; error?: undefined } | { value?: undefined; error: QuickJSHandle };
