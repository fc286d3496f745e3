import { wait, type Task } from '../runtime/task.ts';
import type { Interpreter } from './interpreter.ts';
import type { Realm } from './realm.ts';

interface Sandbox {
  readonly interpreter: Interpreter;
  readonly Realm: typeof Realm;
}

let loaded: Sandbox | undefined;
let loading: Promise<Sandbox> | undefined;

/** WebAssembly loads only by promise, so a simulation calls this before its virtual clock starts. */
export function preloadSandbox(): Promise<Sandbox> {
  loading ??= Promise.all([
    import('./interpreter.ts').then(({ Interpreter }) => Interpreter.load()),
    import('./realm.ts'),
  ]).then(([interpreter, { Realm }]) => (loaded = { interpreter, Realm }));
  return loading;
}

export function* loadSandbox(): Task<Sandbox> {
  const outcome =
    loaded ?? (yield* wait<Sandbox | Error>((resume) => void preloadSandbox().then(resume, resume)));
  if (outcome instanceof Error) throw outcome;
  return outcome;
}
