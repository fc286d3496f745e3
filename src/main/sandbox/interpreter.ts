import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSWASMModule,
} from 'quickjs-emscripten-core';
import { readPackageFile } from '../runtime/package-file.ts';
import { FUEL, meter } from './meter.ts';

interface Instance {
  readonly exports: { readonly [FUEL]: { value: number } };
}

// Node has it, but its types come only with the DOM's.
declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => never;
  Instance: new (module: object, imports: unknown) => Instance;
  compile(bytes: Buffer): Promise<object>;
};

const WASM_PAGES_PER_MIB = 16;
/** For all users' code together. QuickJS's own limit misses large blocks, so the memory itself is capped. */
const MEMORY_MIB = 32;
const STACK_BYTES = 128 * 1024;
/** Turns of the interpreter's own loops. They end a long call of a built-in function, which takes no steps. */
const MAX_TURNS = 100_000_000;

let compiled: Promise<object> | undefined;

/** One instance of QuickJS, compiled to WebAssembly. It has no files, sockets, timers or modules. */
export class Interpreter {
  readonly #module: QuickJSWASMModule;
  readonly #fuel: { value: number };
  #usable = true;

  private constructor(module: QuickJSWASMModule, fuel: { value: number }) {
    this.#module = module;
    this.#fuel = fuel;
  }

  static async load(): Promise<Interpreter> {
    compiled ??= readPackageFile('@jitl/quickjs-wasmfile-release-sync/wasm').then((bytes) =>
      WebAssembly.compile(meter(bytes)),
    );
    const [code, { default: variant }] = await Promise.all([
      compiled,
      import('@jitl/quickjs-wasmfile-release-sync'),
    ]);
    const wasmMemory = new WebAssembly.Memory({
      initial: 16 * WASM_PAGES_PER_MIB,
      maximum: MEMORY_MIB * WASM_PAGES_PER_MIB,
    });
    let fuel = { value: 0 };
    const instantiateWasm = (imports: unknown, onSuccess: (instance: never) => void): object => {
      const instance = new WebAssembly.Instance(code, imports);
      fuel = instance.exports[FUEL];
      onSuccess(instance as never);
      return instance.exports;
    };
    const module = await newQuickJSWASMModuleFromVariant(
      newVariant(variant, { wasmMemory, emscriptenModule: { instantiateWasm } }),
    );
    return new Interpreter(module, fuel);
  }

  /** False once it was stopped between two of its own instructions, which can leave its heap torn. */
  get usable(): boolean {
    return this.#usable;
  }

  /** Of the attempt that is under way. */
  get turns(): number {
    return MAX_TURNS - this.#fuel.value;
  }

  /** A heap and globals of its own. `shouldStop` is asked every 10,000 calls and loop turns. */
  newRealm(shouldStop: () => boolean): QuickJSContext {
    this.#fuel.value = MAX_TURNS;
    const realm = this.#module.newContext();
    realm.runtime.setMaxStackSize(STACK_BYTES);
    realm.runtime.setInterruptHandler(shouldStop);
    return realm;
  }

  /** Returns false if the work was cut short, for want of fuel or of the host's stack. */
  attempt(work: () => void): boolean {
    this.#fuel.value = MAX_TURNS;
    try {
      work();
      return true;
    } catch {
      this.#usable = false;
      return false;
    }
  }
}
