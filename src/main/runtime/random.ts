import { createHash, randomBytes } from 'node:crypto';

/** A seeded random stream (the sfc32 generator). */
export class Random {
  readonly #seed: string;
  #a: number;
  #b: number;
  #c: number;
  #counter: number;
  #forks = 0;

  constructor(seed: number | string) {
    this.#seed = createHash('sha256').update(String(seed)).digest('hex');
    const word = (index: number): number => parseInt(this.#seed.slice(8 * index, 8 * index + 8), 16) | 0;
    [this.#a, this.#b, this.#c, this.#counter] = [word(0), word(1), word(2), word(3)];
  }

  static unseeded(): Random {
    return new Random(randomBytes(32).toString('hex'));
  }

  /** A stream of its own for one part, so that its draws do not shift those of the others. */
  fork(label: string): Random {
    return new Random(`${this.#seed}/${label}/${this.#forks++}`);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    const value = (this.#a + this.#b + this.#counter) | 0;
    this.#counter = (this.#counter + 1) | 0;
    this.#a = this.#b ^ (this.#b >>> 9);
    this.#b = (this.#c + (this.#c << 3)) | 0;
    this.#c = (((this.#c << 21) | (this.#c >>> 11)) + value) | 0;
    return (value >>> 0) / 2 ** 32;
  }

  /** A whole number from 0 up to, but not including, the limit. */
  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  pick<T>(items: readonly T[]): T | undefined {
    return items[this.below(items.length)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const rest = [...items];
    return items.flatMap(() => rest.splice(this.below(rest.length), 1));
  }

  /** 16 bytes in URL-safe base64, as Kafka prints ids. None starts with a dash, which reads as a flag. */
  uuid(): string {
    const id = Buffer.from(Array.from({ length: 16 }, () => this.below(256))).toString('base64url');
    return id.startsWith('-') ? this.uuid() : id;
  }
}
