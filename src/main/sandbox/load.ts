import { wait, type Task } from '../runtime/task.ts';
import type { Interpreter } from './interpreter.ts';
import type { Realm } from './realm.ts';

export interface Sandbox {
  readonly interpreter: Interpreter;
  readonly Realm: typeof Realm;
}

let sandbox: Sandbox | undefined;
let loading: Promise<Sandbox> | undefined;

/** WebAssembly loads only by promise, so a simulation calls this before its virtual clock starts. */
export function preloadSandbox(): Promise<Sandbox> {
  if (sandbox?.interpreter.usable) return Promise.resolve(sandbox);
  loading ??= Promise.all([import('./interpreter.ts'), import('./realm.ts')])
    .then(async ([{ Interpreter }, { Realm }]) => {
      sandbox = { interpreter: await Interpreter.load(), Realm };
      return sandbox;
    })
    .finally(() => (loading = undefined));
  return loading;
}

/** Waits only on first need, and after code has wrecked the interpreter. */
export function* loadSandbox(): Task<Sandbox> {
  if (sandbox?.interpreter.usable) return sandbox;
  const outcome = yield* wait<Sandbox | Error>((resume) => void preloadSandbox().then(resume, resume));
  if (outcome instanceof Error) throw outcome;
  return outcome;
}
