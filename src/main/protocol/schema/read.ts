import { ByteReader, MalformedError } from '../bytes/byte-reader.ts';
import { defaultsOf, existsIn, specsOf, type Fields, type FieldType } from './fields.ts';
import { MAX_STRING_BYTES, type Layout } from './layout.ts';

/** An element can take one byte on the wire and a hundred in memory, so a message may hold only so many. */
export const MAX_ELEMENTS = 2_000_000;

interface Budget {
  elements: number;
}

export type Read = (input: ByteReader, budget: Budget) => unknown;

export function structReader(fields: Fields, layout: Layout): Read {
  const defaults = defaultsOf(fields);
  const present = specsOf(fields)
    .filter((spec) => existsIn(spec, layout.version))
    .map(({ name, tag, type, nullableFrom }) => ({
      name,
      tag,
      read: reader(type, layout.version >= nullableFrom, layout),
    }));
  const plain = present.filter(({ tag }) => tag === undefined);

  return (input, budget) => {
    const struct = { ...defaults };
    for (const { name, read } of plain) struct[name] = read(input, budget);
    for (let unread = layout.flexible ? input.unsignedVarint() : 0; unread > 0; unread--) {
      const tag = input.unsignedVarint();
      const bytes = input.view(input.unsignedVarint());
      const known = present.find((field) => field.tag === tag);
      if (known) struct[known.name] = known.read(new ByteReader(bytes), budget);
      spend(budget, 1);
    }
    return struct;
  };
}

function reader(type: FieldType, nullable: boolean, layout: Layout): Read {
  /** For the types that open with a length, where -1 is null. */
  const sized = (
    width: 'int16' | 'int32',
    read: (input: ByteReader, length: number, budget: Budget) => unknown,
  ): Read => {
    return (input, budget) => {
      const length = layout.flexible ? input.unsignedVarint() - 1 : input[width]();
      if (length >= 0) return read(input, length, budget);
      if (type.kind === 'records') return [];
      if (nullable) return null;
      throw new MalformedError(`A null stands where version ${layout.version} allows none.`);
    };
  };

  switch (type.kind) {
    case 'bool':
      return (input) => input.int8() !== 0;
    case 'int8':
      return (input) => input.int8();
    case 'int16':
      return (input) => input.int16();
    case 'int32':
      return (input) => input.int32();
    case 'int64':
      return (input) => input.int64();
    case 'uuid':
      return (input) => input.text(16, 'base64url');
    case 'string':
      return sized('int16', (input, length) => {
        if (length > MAX_STRING_BYTES) throw new MalformedError(`A string claims ${length} bytes.`);
        return input.text(length);
      });
    case 'bytes':
      return sized('int32', (input, length) => input.view(length));
    case 'records':
      return sized('int32', (input, length) => (length === 0 ? [] : [input.view(length)]));
    case 'array': {
      const read = reader(type.element, false, layout);
      return sized('int32', (input, length, budget) => {
        spend(budget, length);
        const elements: unknown[] = [];
        while (elements.length < length) elements.push(read(input, budget));
        return elements;
      });
    }
    case 'struct': {
      const read = structReader(type.fields, layout);
      return nullable ? (input, budget) => (input.int8() < 0 ? null : read(input, budget)) : read;
    }
  }
}

function spend(budget: Budget, elements: number): void {
  budget.elements -= elements;
  if (budget.elements < 0) throw new MalformedError(`The message holds more than ${MAX_ELEMENTS} elements.`);
}
