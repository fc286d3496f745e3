import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from 'quickjs-emscripten-core';
import { readPackageFile } from '../runtime/package-file.ts';
import { Heaps } from './heaps.ts';
import { meter, type MeteredExports } from './meter.ts';

// Node has it, but its types come only with the DOM's.
declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: unknown) => { exports: MeteredExports };
  compile(bytes: Buffer): Promise<object>;
};

/** 32 MiB, for each piece of code. QuickJS's own limit misses large blocks, so the memory itself is capped. */
const MEMORY_PAGES = 512;
const STACK_BYTES = 128 * 1024;
/** Turns of the interpreter's own loops. They end a slice of few steps whose built-in calls are long. */
const TURNS_PER_SLICE = 2_000_000;
/** Beyond those, for the call that is under way. */
const TURNS_PER_CALL = 100_000_000;

/** As QuickJS words it, since it reaches the user's code if it is thrown in a host function. */
class OutOfMemory extends Error {
  override readonly name = 'InternalError';
  override readonly message = 'out of memory';
}

/** What a piece of code has of the world outside. */
export interface Host {
  now(): number;
  random(): number;
  /** Asked every 10,000 calls and loop turns. */
  shouldStop(): boolean;
}

/**
 * QuickJS, compiled to WebAssembly. It has no files, sockets, timers or modules. Each host has a memory of its
 * own, so one whose code is stopped between two instructions, or takes all memory, harms no other.
 */
export class Interpreter {
  /** Use it only within an attempt, and a handle only for the host that it was made for. */
  readonly quickJs: QuickJSContext;
  /** The harness's first arguments. They are the same for every host, and never freed. */
  readonly hostHandles: readonly QuickJSHandle[];
  readonly #memory: Buffer;
  readonly #exports: MeteredExports;
  readonly #heaps: Heaps;
  #host: Host | undefined;

  private constructor(quickJs: QuickJSContext, memory: Buffer, exports: MeteredExports, heaps: Heaps) {
    this.quickJs = quickJs;
    this.#memory = memory;
    this.#exports = exports;
    this.#heaps = heaps;
    quickJs.runtime.setMaxStackSize(STACK_BYTES);
    quickJs.runtime.setInterruptHandler(() => this.#host?.shouldStop());
    // Only its contents tell where a buffer lies.
    const marker = new TextEncoder().encode('\0is the slice over?');
    this.hostHandles = [
      quickJs.newArrayBuffer(marker.buffer),
      quickJs.newFunction('now', () => this.#host && quickJs.newNumber(this.#host.now())),
      quickJs.newFunction('random', () => this.#host && quickJs.newNumber(this.#host.random())),
      quickJs.newFunction('utf8', (json) => quickJs.newArrayBuffer(utf8Of(quickJs.getString(json)))),
    ];
    exports.lampAddress.value = memory.indexOf(marker);
    exports.reserve.value = TURNS_PER_CALL;
    heaps.seal();
  }

  static async load(): Promise<Interpreter> {
    const [code, { default: variant }] = await Promise.all([
      readPackageFile('@jitl/quickjs-wasmfile-release-sync/wasm').then((bytes) =>
        WebAssembly.compile(meter(bytes)),
      ),
      import('@jitl/quickjs-wasmfile-release-sync'),
    ]);
    const wasmMemory = new WebAssembly.Memory({ initial: MEMORY_PAGES, maximum: MEMORY_PAGES });
    const memory = Buffer.from(wasmMemory.buffer);
    const { promise: made, resolve } = Promise.withResolvers<[MeteredExports, Heaps]>();
    const instantiateWasm = (imports: unknown, onSuccess: (instance: never) => void): object => {
      const instance = new WebAssembly.Instance(code, imports);
      resolve([instance.exports, new Heaps(memory, instance.exports.stackPointer)]);
      onSuccess(instance as never);
      return instance.exports;
    };
    const emscriptenModule = { instantiateWasm, postRun: checkAllocations };
    const module = await newQuickJSWASMModuleFromVariant(
      newVariant(variant, { wasmMemory: wasmMemory as never, emscriptenModule }),
    );
    return new Interpreter(module.newContext(), memory, ...(await made));
  }

  /** `stopped` is for want of fuel or of the host's stack, and can leave its heap torn. */
  attempt(host: Host, work: () => void): 'done' | 'stopped' | 'out-of-memory' {
    this.#heaps.admit(host);
    this.#host = host;
    this.#exports.fuel.value = TURNS_PER_SLICE;
    this.#memory[this.#exports.lampAddress.value] = 0;
    try {
      work();
      return 'done';
    } catch (error) {
      return error instanceof OutOfMemory ? 'out-of-memory' : 'stopped';
    } finally {
      this.#host = undefined;
    }
  }

  /** Makes the call that is under way the last of its slice, as the meter does when the fuel is low. */
  endSlice(): void {
    this.#memory[this.#exports.lampAddress.value] = 1;
  }

  /** Frees its memory, and with it all its handles. */
  forget(host: Host): void {
    this.#heaps.evict(host);
  }
}

/** Text crosses as JSON, since a C string ends at a NUL. It comes empty if there was no room to copy it. */
function utf8Of(json: string): ArrayBufferLike {
  if (json === '') throw new OutOfMemory();
  return new TextEncoder().encode(String(JSON.parse(json))).buffer;
}

/** The library would copy its text to address 0 when there is no room for it. */
function checkAllocations(module: { _malloc: (bytes: number) => number }): void {
  const allocate = module._malloc;
  module._malloc = (bytes) => {
    const address = allocate(bytes);
    if (address === 0) throw new OutOfMemory();
    return address;
  };
}
