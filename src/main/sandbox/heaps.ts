/** Emscripten lays memory out as static data, then a stack of this size, then the heap. */
const STACK_BYTES = 5 * 2 ** 20;

/**
 * Lets many tenants take turns in one WebAssembly instance, since a new instance can be had only by promise.
 * Each has its own copy of the static data and the heap, which is swapped in for its turn.
 */
export class Heaps {
  readonly #memory: Buffer;
  readonly #stackPointer: { value: number };
  readonly #staticEnd: number;
  readonly #heapStart: number;
  /** Where `sbrk` keeps the end of the heap. */
  readonly #breakAddress: number;
  readonly #parked = new WeakMap<object, Buffer>();
  #fresh: Buffer = Buffer.alloc(0);
  #tenant: object | undefined;

  /** Of an instance that has not run yet, whose heap still ends where it starts. */
  constructor(memory: Buffer, stackPointer: { value: number }) {
    this.#memory = memory;
    this.#stackPointer = stackPointer;
    this.#heapStart = stackPointer.value;
    this.#staticEnd = this.#heapStart - STACK_BYTES;
    this.#breakAddress = 4 * new Uint32Array(memory.buffer).indexOf(this.#heapStart);
  }

  /** Every tenant starts from the memory as it is now. */
  seal(): void {
    this.#fresh = this.#save();
  }

  /** Only between two calls into the instance, when the stack holds nothing. */
  admit(tenant: object): void {
    if (tenant === this.#tenant) return;
    if (this.#tenant) this.#parked.set(this.#tenant, this.#save(this.#parked.get(this.#tenant)));
    this.#tenant = tenant;
    const image = this.#parked.get(tenant) ?? this.#fresh;
    image.copy(this.#memory, 0, 0, this.#staticEnd);
    image.copy(this.#memory, this.#heapStart, this.#staticEnd);
    // A trap leaves it where it was.
    this.#stackPointer.value = this.#heapStart;
  }

  /** Frees all that the tenant had, in whatever state it is. */
  evict(tenant: object): void {
    this.#parked.delete(tenant);
    if (tenant === this.#tenant) this.#tenant = undefined;
  }

  #save(earlier?: Buffer): Buffer {
    const heap = this.#memory.subarray(this.#heapStart, this.#memory.readUInt32LE(this.#breakAddress));
    const length = this.#staticEnd + heap.length;
    const image = earlier?.length === length ? earlier : Buffer.allocUnsafeSlow(length);
    this.#memory.copy(image, 0, 0, this.#staticEnd);
    heap.copy(image, this.#staticEnd);
    return image;
  }
}
