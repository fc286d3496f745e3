import { CodeError } from '../../shared/code-error.ts';
import { UserError } from '../../shared/user-error.ts';
import type { Clock } from '../runtime/clock.ts';
import { Random } from '../runtime/random.ts';
import { sleep, wait, type Task } from '../runtime/task.ts';
import type { FunctionKind } from './kind.ts';
import { MAX_LOG_LINES, MAX_SLICE_LENGTH } from './harness.ts';
import { loadSandbox } from './load.ts';
import type { Realm } from './realm.ts';

/** Of the answers to one list of inputs, which the host holds all at once. */
const MAX_ANSWERS_MIB = 128;
const QUERY_SLICES = 10;

/** Runs between two slices, and says whether to go on. */
export type Pace = () => Task<boolean>;

/** Gives the brokers a turn between slices. */
export function resting(clock: Clock, goesOn = (): boolean => true): Pace {
  return function* () {
    yield* sleep(clock, 1);
    return goesOn();
  };
}

/** For a query, which may not wait: it gets a few slices, and then does with fewer answers. */
export function rationed(): Pace {
  let slices = 0;
  return () => wait((resume) => resume(++slices < QUERY_SLICES));
}

/** A function that a user wrote. It runs in the sandbox, in slices, so that it never holds the brokers up. */
export class UserFunction<Context, Input, Output> {
  readonly #kind: FunctionKind<Context, Input, Output>;
  readonly #source: string;
  readonly #clock: Clock;
  readonly #random: Random;
  #realm: Realm<Context, Input, Output> | undefined;
  #logs: readonly string[] = [];
  #isDisposed = false;

  /** The code's `Date` and `Math.random` follow the clock and the stream given. */
  constructor(kind: FunctionKind<Context, Input, Output>, source: string, clock: Clock, random: Random) {
    this.#kind = kind;
    this.#source = source;
    this.#clock = clock;
    this.#random = random;
  }

  /** False until it is loaded, and after an overrun of work or memory. */
  get usable(): boolean {
    return this.#realm?.usable ?? false;
  }

  /** The newest lines that it gave to `console`. */
  get logs(): readonly string[] {
    return this.#logs;
  }

  /** Whether the function surely never looks at that argument, which then need not cross. */
  ignores(argument: number): boolean {
    return this.#realm?.ignores(argument) ?? false;
  }

  defines(name: string): boolean {
    return this.#realm?.defined.includes(name) ?? false;
  }

  /** Throws a CodeError if the code does not load. After an overrun it starts afresh. */
  *load(): Task {
    if (this.usable) return;
    const { interpreter, Realm } = yield* loadSandbox();
    if (this.#realm?.usable || this.#isDisposed) return;
    this.#realm = new Realm(interpreter, this.#kind, this.#source, {
      clock: this.#clock,
      random: this.#random,
      onLog: (lines) => (this.#logs = [...this.#logs, ...lines].slice(-MAX_LOG_LINES)),
    });
  }

  /** Answers for the first input, and as many more as fit in one slice. Entering is dear, so give it many. */
  runSlice(context: Context, inputs: readonly Input[]): (Output | CodeError)[] {
    if (!this.#realm?.usable) throw new UserError('The sandbox was restarting. Try again.');
    let length = 0;
    const end = inputs.findIndex((input) => (length += this.#kind.lengthOf(input)) > MAX_SLICE_LENGTH);
    return this.#realm.run(context, end === -1 ? inputs : inputs.slice(0, Math.max(1, end)));
  }

  /**
   * Loads the code if need be, and answers each input. It ends early if `pace` says so, or at an overrun,
   * which is then the last answer and leaves `usable` false.
   */
  *runAll(
    context: Context,
    inputs: readonly Input[],
    pace = resting(this.#clock),
  ): Task<(Output | CodeError)[]> {
    let answers: (Output | CodeError)[] = [];
    let length = 0;
    while (answers.length < inputs.length) {
      if (answers.length > 0 && !(this.usable && (yield* pace()))) break;
      yield* this.load();
      if (length > MAX_ANSWERS_MIB * 2 ** 20) {
        this.#realm?.dispose();
        return [
          ...answers,
          new CodeError(`The code gave more than ${MAX_ANSWERS_MIB} MiB of answers at once.`, 1),
        ];
      }
      length -= this.#realm?.answeredLength ?? 0;
      answers = answers.concat(this.runSlice(context, inputs.slice(answers.length)));
      length += this.#realm?.answeredLength ?? 0;
    }
    return answers;
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#realm?.dispose();
  }
}

/** Throws a CodeError if the code does not load. */
export function* checkCode<Context, Input, Output>(
  kind: FunctionKind<Context, Input, Output>,
  source: string,
  clock: Clock,
): Task {
  const trial = new UserFunction(kind, source, clock, new Random('trial'));
  yield* trial.load();
  trial.dispose();
}
