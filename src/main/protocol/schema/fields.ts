/** Kafka's Uuid of all zeros, which stands for none. */
export const ZERO_UUID = 'AAAAAAAAAAAAAAAAAAAAAA';

type Primitive = 'bool' | 'int8' | 'int16' | 'int32' | 'int64' | 'uuid' | 'string' | 'bytes' | 'records';

export type FieldType =
  | { readonly kind: Primitive }
  | { readonly kind: 'array'; readonly element: FieldType }
  | { readonly kind: 'struct'; readonly fields: Fields };

export interface FieldSpec {
  readonly type: FieldType;
  /** What the field holds in a version that lacks it, or when a draft leaves it out. It is shared, so frozen. */
  readonly defaultValue: unknown;
  readonly minVersion: number;
  readonly maxVersion: number;
  /** Infinity if it is never null. */
  readonly nullableFrom: number;
  readonly tag?: number;
}

/** One field of a message. Each method returns a changed copy. */
export class Field<Value = unknown, Draft = Value, Optional extends boolean = boolean> {
  declare readonly types: { value: Value; draft: Draft; optional: Optional };
  readonly spec: FieldSpec;

  constructor(spec: FieldSpec) {
    this.spec = spec;
  }

  /** The first version that has it. */
  from(minVersion: number): Field<Value, Draft, true> {
    return new Field({ ...this.spec, minVersion });
  }

  /** The last version that has it. */
  until(maxVersion: number): Field<Value, Draft, true> {
    return new Field({ ...this.spec, maxVersion });
  }

  /** In earlier versions a null is written as empty. */
  nullable(nullableFrom = 0): Field<Value | null, Draft | null, Optional> {
    return new Field({ ...this.spec, nullableFrom });
  }

  default(defaultValue: Value): Field<Value, Draft, true> {
    return new Field({ ...this.spec, defaultValue: Object.freeze(defaultValue) });
  }

  /** Travels among the struct's tagged fields, and only when it differs from its default (KIP-482). */
  tagged(tag: number): Field<Value, Draft, true> {
    return new Field({ ...this.spec, tag });
  }
}

interface AnyField {
  readonly spec: FieldSpec;
  readonly types: { value: unknown; draft: unknown; optional: boolean };
}

/** A struct's fields, in the order of the wire. */
export type Fields = Readonly<Record<string, AnyField>>;

type Flat<T> = { [K in keyof T]: T[K] } & {};
type OptionalNames<F extends Fields> = {
  [K in keyof F]: F[K]['types']['optional'] extends true ? K : never;
}[keyof F];

export type ValueOf<F extends Fields> = { [K in keyof F]: F[K]['types']['value'] } & {};
export type DraftOf<F extends Fields> = Flat<
  { [K in Exclude<keyof F, OptionalNames<F>>]: F[K]['types']['draft'] } & {
    [K in OptionalNames<F>]?: F[K]['types']['draft'];
  }
>;

export function existsIn({ minVersion, maxVersion }: FieldSpec, version: number): boolean {
  return minVersion <= version && version <= maxVersion;
}

export function specsOf(fields: Fields): (FieldSpec & { readonly name: string })[] {
  return Object.entries(fields).map(([name, { spec }]) => ({ name, ...spec }));
}

export function defaultsOf(fields: Fields): Record<string, unknown> {
  return Object.fromEntries(specsOf(fields).map(({ name, defaultValue }) => [name, defaultValue]));
}

function field<Value, Draft = Value>(type: FieldType, defaultValue: unknown): Field<Value, Draft, false> {
  return new Field({
    type,
    defaultValue: Object.freeze(defaultValue),
    minVersion: 0,
    maxVersion: Infinity,
    nullableFrom: Infinity,
  });
}

export const bool = field<boolean>({ kind: 'bool' }, false);
export const int8 = field<number>({ kind: 'int8' }, 0);
export const int16 = field<number>({ kind: 'int16' }, 0);
export const int32 = field<number>({ kind: 'int32' }, 0);
export const int64 = field<number>({ kind: 'int64' }, 0);
/** In base64url, as Kafka prints it. */
export const uuid = field<string>({ kind: 'uuid' }, ZERO_UUID);
export const string = field<string>({ kind: 'string' }, '');
/** Read as a view of the message. */
export const bytes = field<Buffer>({ kind: 'bytes' }, Buffer.alloc(0));
/** Chunks that each hold whole batches. A null is read as none and never written, as librdkafka fails on one. */
export const records = field<readonly Buffer[]>({ kind: 'records' }, []);

export function struct<F extends Fields>(fields: F): Field<ValueOf<F>, DraftOf<F>, false> {
  return field({ kind: 'struct', fields }, defaultsOf(fields));
}

/** Of a primitive, or of a struct with these fields. */
export function array<Value, Draft>(
  element: Field<Value, Draft, false>,
): Field<readonly Value[], readonly Draft[], false>;
export function array<F extends Fields>(
  fields: F,
): Field<readonly ValueOf<F>[], readonly DraftOf<F>[], false>;
export function array(element: AnyField | Fields): AnyField {
  const { type } = element instanceof Field ? element.spec : struct(element as Fields).spec;
  return field({ kind: 'array', element: type }, []);
}
