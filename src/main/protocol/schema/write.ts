import { isDeepStrictEqual } from 'node:util';
import { ByteWriter } from '../bytes/byte-writer.ts';
import { ErrorCode, KafkaError } from '../errors.ts';
import { existsIn, specsOf, type Fields, type FieldType } from './fields.ts';
import { MAX_STRING_BYTES, type Layout } from './layout.ts';

/** The schema's types vouch for the value, so each writer names the type that it expects. */
export type Write = (out: ByteWriter, value: never) => void;

export function structWriter(fields: Fields, layout: Layout): Write {
  const present = specsOf(fields)
    .filter((spec) => existsIn(spec, layout.version))
    .map((spec) => ({ ...spec, write: writer(spec.type, layout.version >= spec.nullableFrom, layout) }));
  const plain = present.filter(({ tag }) => tag === undefined);
  const tagged = present
    .flatMap(({ tag, ...field }) => (tag === undefined ? [] : [{ tag, ...field }]))
    .sort((a, b) => a.tag - b.tag);

  return (out, struct: Record<string, unknown>) => {
    for (const { name, write } of plain) write(out, struct[name] as never);
    if (!layout.flexible) return;
    const set = tagged.filter(
      ({ name, defaultValue }) =>
        struct[name] !== defaultValue && !isDeepStrictEqual(struct[name], defaultValue),
    );
    out.unsignedVarint(set.length);
    for (const { name, tag, write } of set) {
      const field = new ByteWriter();
      write(field, struct[name] as never);
      out.unsignedVarint(tag);
      out.unsignedVarint(field.length);
      out.copy(field.toBuffer());
    }
  };
}

function writer(type: FieldType, nullable: boolean, layout: Layout): Write {
  const writeLength = (out: ByteWriter, length: number): void => {
    if (layout.flexible) out.unsignedVarint(length + 1);
    else if (type.kind === 'string') out.int16(length);
    else out.int32(length);
  };
  const orNull =
    <T>(write: (out: ByteWriter, value: T) => void): Write =>
    (out, value: T | null) =>
      value === null ? writeLength(out, nullable ? -1 : 0) : write(out, value);

  switch (type.kind) {
    case 'bool':
      return (out, value: boolean) => out.int8(value ? 1 : 0);
    case 'int8':
      return (out, value: number) => out.int8(value);
    case 'int16':
      return (out, value: number) => out.int16(value);
    case 'int32':
      return (out, value: number) => out.int32(value);
    case 'int64':
      return (out, value: number) => out.int64(value);
    case 'uuid':
      return (out, value: string) => out.copy(Buffer.alloc(16, value, 'base64url'));
    case 'string':
      return orNull((out, value: string) => {
        const length = Buffer.byteLength(value);
        if (length > MAX_STRING_BYTES) {
          const message = `Kafka's protocol takes text of at most ${MAX_STRING_BYTES} bytes, and this has ${length}.`;
          throw new KafkaError(ErrorCode.INVALID_REQUEST, message);
        }
        writeLength(out, length);
        out.text(value, length);
      });
    case 'bytes':
      return orNull((out, value: Buffer) => {
        writeLength(out, value.length);
        out.copy(value);
      });
    case 'records':
      return (out, chunks: readonly Buffer[]) => {
        writeLength(
          out,
          chunks.reduce((sum, chunk) => sum + chunk.length, 0),
        );
        for (const chunk of chunks) out.share(chunk);
      };
    case 'array': {
      const write = writer(type.element, false, layout);
      return orNull((out, elements: readonly never[]) => {
        writeLength(out, elements.length);
        for (const element of elements) write(out, element);
      });
    }
    case 'struct': {
      const write = structWriter(type.fields, layout);
      if (!nullable) return write;
      return (out, value) => {
        out.int8(value === null ? -1 : 1);
        if (value !== null) write(out, value);
      };
    }
  }
}
