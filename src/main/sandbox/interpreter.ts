import { createContext, Script } from 'node:vm';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSWASMModule,
} from 'quickjs-emscripten-core';
import { Slowdown } from '../runtime/slowdown.ts';

// Node has it, but its types come only with the DOM's.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => never };

const WASM_PAGES_PER_MIB = 16;
/** For all users' code together. QuickJS's own limit misses large blocks, so the memory itself is capped. */
const MEMORY_MIB = 32;
const STACK_BYTES = 128 * 1024;
/**
 * Steps are counted only between built-in calls, so one slow call is stopped by the machine's clock. Node stops a
 * script only by real time, so this is stretched on a machine that gives the thread a part of a core.
 */
export const WATCHDOG_MS = 400;

const callWork = new Script('work()');
const slowdown = new Slowdown();

/** One instance of QuickJS, compiled to WebAssembly. It has no files, sockets, timers or modules. */
export class Interpreter {
  readonly #module: QuickJSWASMModule;
  readonly #watched = createContext({ work: undefined });
  #usable = true;

  private constructor(module: QuickJSWASMModule) {
    this.#module = module;
  }

  static async load(): Promise<Interpreter> {
    const done = slowdown.measure();
    const { default: variant } = await import('@jitl/quickjs-wasmfile-release-sync');
    const wasmMemory = new WebAssembly.Memory({
      initial: 16 * WASM_PAGES_PER_MIB,
      maximum: MEMORY_MIB * WASM_PAGES_PER_MIB,
    });
    const module = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }));
    done();
    return new Interpreter(module);
  }

  /** False once it was stopped between two of its own instructions, which can leave its heap torn. */
  get usable(): boolean {
    return this.#usable;
  }

  /** A heap and globals of its own. `shouldStop` is asked every 10,000 calls and loop turns. */
  newRealm(shouldStop: () => boolean): QuickJSContext {
    const realm = this.#module.newContext();
    realm.runtime.setMaxStackSize(STACK_BYTES);
    realm.runtime.setInterruptHandler(shouldStop);
    return realm;
  }

  /** Returns false if the work was cut short. Each call starts a thread, so give it many records at once. */
  watch(work: () => void): boolean {
    this.#watched.work = (): void => {
      const done = slowdown.measure();
      work();
      done();
    };
    try {
      callWork.runInContext(this.#watched, { timeout: Math.ceil(WATCHDOG_MS * slowdown.factor) });
      return true;
    } catch {
      this.#usable = false;
      return false;
    }
  }
}
