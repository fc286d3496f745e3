import type { QuickJSContext, QuickJSHandle } from 'quickjs-emscripten-core';
import { CodeError } from '../../shared/code-error.ts';
import type { Clock } from '../runtime/clock.ts';
import type { Random } from '../runtime/random.ts';
import { HARNESS, MAX_MESSAGE_LENGTH } from './harness.ts';
import type { Host, Interpreter } from './interpreter.ts';
import type { FunctionKind } from './kind.ts';
import { ignoredArguments, prepare } from './prepare.ts';
import {
  asPacked,
  describePlain,
  loadedSchema,
  readReport,
  unpack,
  type Packed,
  type Report,
} from './report.ts';

const FILE_NAME = 'code.js';
const USER_FRAME = /code\.js:(\d+)/;
/** In QuickJS's checks, which come every 10,000 steps. Steps replay exactly, as time would not. */
const CHECKS_PER_CALL = 100;
const CHECKS_PER_SLICE = 10;
const INTERRUPTED = 'InternalError: interrupted';

type Evaluated = { value: QuickJSHandle; error?: undefined } | { value?: undefined; error: QuickJSHandle };

/** A user's code, loaded, with a memory of its own. Its variables last from call to call. */
export class Realm<Context, Input, Output> {
  /** Which of the kind's names the code defines. */
  readonly defined: readonly string[];
  readonly ignores: (argument: number) => boolean;
  readonly #interpreter: Interpreter;
  readonly #kind: FunctionKind<Context, Input, Output>;
  readonly #onLog: (lines: string[]) => void;
  readonly #quickJs: QuickJSContext;
  readonly #host: Host;
  readonly #line: number;
  #harness: QuickJSHandle;
  #checks = 0;
  #sliceEnd = Infinity;
  #loopLine = 0;
  #answeredLength = 0;
  #spent = false;

  /** Throws a CodeError if the code does not load. */
  constructor(
    interpreter: Interpreter,
    kind: FunctionKind<Context, Input, Output>,
    source: string,
    { clock, random, onLog }: { clock: Clock; random: Random; onLog: (lines: string[]) => void },
  ) {
    const { script, line } = prepare(source, kind.names);
    const { quickJs, hostHandles } = interpreter;
    this.#interpreter = interpreter;
    this.#kind = kind;
    this.#onLog = onLog;
    this.#quickJs = quickJs;
    this.#harness = quickJs.undefined;
    this.#line = line;
    this.#host = {
      now: () => clock.wallMs(),
      random: () => random.fraction(),
      shouldStop: () => this.#shouldStop(),
    };

    const [loaded] = this.#slice(
      () => {
        const makeHarness = quickJs.evalCode(HARNESS, 'harness.js').unwrap();
        const adapter = quickJs.evalCode(kind.adapter, 'adapter.js').unwrap();
        this.#harness = quickJs
          .callFunction(makeHarness, quickJs.undefined, ...hostHandles, adapter)
          .unwrap();
        const { value, error } = quickJs.evalCode(script, FILE_NAME) as Evaluated;
        return error ?? this.#call('load', value);
      },
      (answer) => loadedSchema.safeParse(answer).data,
    );
    const [defined, entrySource] = Array.isArray(loaded) ? loaded : [[], ''];
    this.defined = defined;
    this.ignores = ignoredArguments(entrySource);
    if ((kind.isNamed ? kind.names : ['entry']).some((name) => this.defined.includes(name))) return;
    this.dispose();
    throw loaded instanceof CodeError ? loaded : new CodeError(`Write a function ${kind.signature}.`, line);
  }

  /** False after an overrun of work or memory, which is then the last answer. Load the code again to go on. */
  get usable(): boolean {
    return !this.#spent;
  }

  /** Of the JSON of all its answers so far. */
  get answeredLength(): number {
    return this.#answeredLength;
  }

  /** Answers for the first input, and for as many more as fit in one slice. */
  run(context: Context, inputs: readonly Input[]): (Output | CodeError)[] {
    const answers = this.#slice(
      () => this.#call('run', this.#quickJs.newString(JSON.stringify([context, inputs]))),
      (answer, packed, line) => {
        const output = this.#kind.read(answer, context);
        if (output !== undefined) return output;
        const answered = (packed?.described ?? describePlain(answer)).slice(0, MAX_MESSAGE_LENGTH);
        return new CodeError(this.#kind.refusal(answered, context), line || this.#line);
      },
    );
    if (!this.usable) this.dispose();
    return answers.length > inputs.length ? answers.slice(0, inputs.length) : answers;
  }

  dispose(): void {
    this.#spent = true;
    this.#interpreter.forget(this.#host);
  }

  /** Once the slice is over, the call under way is the last, and has a whole call's steps to finish in. */
  #shouldStop(): boolean {
    if (++this.#checks === this.#sliceEnd) this.#interpreter.endSlice();
    return this.#checks > this.#sliceEnd + CHECKS_PER_CALL;
  }

  /** `work` returns what the harness could not catch: an interruption, or memory too short for an error. */
  #slice<T>(
    work: () => QuickJSHandle | undefined,
    read: (answer: unknown, packed: Packed | undefined, line: number) => T,
  ): (T | CodeError)[] {
    let report: Report = readReport('');
    let escaped: Packed | undefined;
    const outcome = this.#interpreter.attempt(this.#host, () => {
      this.#sliceEnd = this.#checks + CHECKS_PER_SLICE;
      const error = work();
      escaped = error && this.#describe(error);
      report = this.#collect();
    });
    if (outcome === 'stopped') return [this.#overrun()];
    if (report.logs.length > 0) this.#onLog(report.logs);
    let line = 0;
    const answers = report.answers.map((answer, index) => {
      const packed = asPacked(answer);
      line = Number(report.lines[index] ?? line);
      if (packed?.thrown !== undefined) return this.#failure(packed, line);
      return read(packed ? unpack(packed) : answer, packed, line);
    });
    if (escaped) answers.push(this.#failure(escaped, 0));
    return answers.length > 0 ? answers : [this.#exhausted('ran out of memory.', this.#line)];
  }

  /** Takes over the argument. */
  #call(name: string, argument: QuickJSHandle): QuickJSHandle | undefined {
    const { value, error } = this.#quickJs.callMethod(this.#harness, name, [argument]) as Evaluated;
    argument.dispose();
    value?.dispose();
    return error;
  }

  #collect(): Report {
    this.#sliceEnd = this.#checks;
    const { value, error } = this.#quickJs.callMethod(this.#harness, 'collect') as Evaluated;
    error?.dispose();
    const json = value?.consume((text) => this.#quickJs.getString(text)) ?? '';
    const report = readReport(json);
    this.#answeredLength += json.length;
    this.#loopLine = report.loopLine;
    return report;
  }

  #describe(error: QuickJSHandle): Packed {
    const isInterrupted = this.#checks > this.#sliceEnd + CHECKS_PER_CALL;
    const dumped = error.consume((value): unknown => this.#quickJs.dump(value));
    const { message = 'out of memory', stack } = (dumped ?? {}) as Partial<Error>;
    return { thrown: isInterrupted ? INTERRUPTED : `InternalError: ${message}`, stack };
  }

  #failure({ thrown = '', stack = '' }: Packed, line: number): CodeError {
    const thrownLine = Number(USER_FRAME.exec(stack)?.[1]) || line || this.#line;
    if (thrown === INTERRUPTED)
      return this.#exhausted('ran for a million steps without an answer. Does a loop never end?', thrownLine);
    // With no memory for an error, QuickJS throws null.
    if (thrown === 'InternalError: out of memory' || (thrown === 'The code threw null' && !line))
      return this.#exhausted('ran out of memory.', thrownLine);
    return new CodeError(`${thrown.slice(0, MAX_MESSAGE_LENGTH).replace(/\.$/, '')}.`, thrownLine);
  }

  #overrun(): CodeError {
    this.#loopLine = 0;
    this.#interpreter.attempt(this.#host, () => this.#collect());
    return this.#exhausted(
      'was stopped: a built-in function worked too long, or nested too deeply.',
      this.#line,
    );
  }

  #exhausted(reason: string, line: number): CodeError {
    this.#spent = true;
    return new CodeError(`The code ${reason}`, this.#loopLine || line);
  }
}
