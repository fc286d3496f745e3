import { existsSync, readFileSync, renameSync } from 'node:fs';
import type { ZodType } from 'zod';
import { failureOf } from '../../shared/outcome.ts';
import { UserError } from '../../shared/user-error.ts';
import { replaceFileSync } from '../runtime/whole-file.ts';

/** A small file of the workbench's. After a crash it holds either the old value or the new. */
export class JsonFile<T> {
  readonly #path: string;
  #value: T;

  /** For what is not worth keeping the user from their clusters: a damaged file is set aside, and starts afresh. */
  static orAfresh<T>(path: string, schema: ZodType<T>): JsonFile<T> {
    try {
      return new JsonFile(path, schema);
    } catch {
      const aside = `${path}.${Date.now()}.damaged`;
      renameSync(path, aside);
      console.error(`${path} could not be read, and was set aside as ${aside}.`);
      return new JsonFile(path, schema);
    }
  }

  /** A file that is not there reads as `{}`, for the schema to fill with defaults. */
  constructor(path: string, schema: ZodType<T>) {
    this.#path = path;
    try {
      this.#value = schema.parse(
        existsSync(path) ? JSON.parse(new TextDecoder().decode(readFileSync(path))) : {},
      );
    } catch (error) {
      const cause = error instanceof SyntaxError ? `${error.message}.` : failureOf(error).message;
      throw new UserError(`Cannot read ${path}. Repair it or move it away. ${cause}`);
    }
  }

  get value(): T {
    return this.#value;
  }

  update(changes: Partial<T>): void {
    const value = { ...this.#value, ...changes };
    const text = JSON.stringify(value, null, 2);
    if (text === JSON.stringify(this.#value, null, 2)) return;
    replaceFileSync(this.#path, text);
    this.#value = value;
  }
}
