import type { ByteReader } from '../bytes/byte-reader.ts';
import type { ByteWriter } from '../bytes/byte-writer.ts';
import { structCompleter, type Complete } from './complete.ts';
import type { Fields } from './fields.ts';
import type { Layout } from './layout.ts';
import { MAX_ELEMENTS, structReader, type Read } from './read.ts';
import { structWriter, type Write } from './write.ts';

/** The codec of one struct. The reader and the writer of each version are built when first needed. */
export class Schema<Value = unknown, Draft = unknown> {
  readonly fields: Fields;
  readonly #flexibleFrom: number;
  readonly #readers: Read[] = [];
  readonly #writers: Write[] = [];
  #complete: Complete | undefined;

  constructor(fields: Fields, flexibleFrom: number) {
    this.fields = fields;
    this.#flexibleFrom = flexibleFrom;
  }

  /** Leaves any bytes that follow, since some clients send a few too many. Throws MalformedError. */
  read(input: ByteReader, version: number): Value {
    const read = (this.#readers[version] ??= structReader(this.fields, this.#layout(version)));
    return read(input, { elements: MAX_ELEMENTS }) as Value;
  }

  /** Fields that the version lacks are left out. */
  write(out: ByteWriter, value: Value, version: number): void {
    const write = (this.#writers[version] ??= structWriter(this.fields, this.#layout(version)));
    write(out, value as never);
  }

  complete(draft: Draft): Value {
    this.#complete ??= structCompleter(this.fields);
    this.#complete(draft as never);
    return draft as unknown as Value;
  }

  #layout(version: number): Layout {
    return { version, flexible: version >= this.#flexibleFrom };
  }
}
