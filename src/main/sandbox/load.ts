import { wait, type Task } from '../runtime/task.ts';
import type { Interpreter } from './interpreter.ts';
import type { Realm } from './realm.ts';

interface Loaded {
  readonly interpreter: Interpreter;
  readonly Realm: typeof Realm;
}

/** Loads an interpreter on first need, and another after code has wrecked that one. */
export class Sandbox {
  #loaded: Loaded | undefined;
  #loading: Promise<Loaded> | undefined;

  preload(): Promise<Loaded> {
    if (this.#loaded?.interpreter.usable) return Promise.resolve(this.#loaded);
    this.#loading ??= Promise.all([import('./interpreter.ts'), import('./realm.ts')])
      .then(
        async ([{ Interpreter }, { Realm }]) =>
          (this.#loaded = { interpreter: await Interpreter.load(), Realm }),
      )
      .finally(() => (this.#loading = undefined));
    return this.#loading;
  }

  *load(): Task<Loaded> {
    if (this.#loaded?.interpreter.usable) return this.#loaded;
    const outcome = yield* wait<Loaded | Error>((resume) => void this.preload().then(resume, resume));
    if (outcome instanceof Error) throw outcome;
    return outcome;
  }
}

export const RUNS = new Sandbox();
/** Apart, so that half-typed code in an editor, or on trial before it is saved, cannot wreck the code that is running. */
export const PREVIEWS = new Sandbox();

/** WebAssembly loads only by promise, so a simulation calls this before its virtual clock starts. */
export async function preloadSandbox(): Promise<void> {
  await Promise.all([RUNS.preload(), PREVIEWS.preload()]);
}
