import fc from 'fast-check';
import { existsIn, specsOf } from '../../src/main/protocol/schema/fields.ts';

export const SEED = 20_110_111;

export const buffers = (maxLength = 40) => fc.uint8Array({ maxLength }).map((bytes) => Buffer.from(bytes));

const signed = (bits) => fc.integer({ min: -(2 ** (bits - 1)), max: 2 ** (bits - 1) - 1 });

const PRIMITIVES = {
  bool: fc.boolean(),
  int8: signed(8),
  int16: signed(16),
  int32: signed(32),
  int64: fc.maxSafeInteger(),
  uuid: fc
    .uint8Array({ minLength: 16, maxLength: 16 })
    .map((bytes) => Buffer.from(bytes).toString('base64url')),
  string: fc.oneof(fc.string(), fc.constantFrom('订单', '🙂', 'x'.repeat(200))),
  bytes: buffers(),
  records: buffers().map((bytes) => (bytes.length === 0 ? [] : [bytes])),
};

function valuesOf(type, version) {
  if (type.kind === 'array') return fc.array(valuesOf(type.element, version), { maxLength: 2 });
  return type.kind === 'struct' ? structs(type.fields, version) : PRIMITIVES[type.kind];
}

/** Complete structs that a version can carry. */
export function structs(fields, version) {
  const fieldValues = (spec) => {
    if (!existsIn(spec, version)) return fc.constant(spec.defaultValue);
    const choices = [valuesOf(spec.type, version)];
    if (version >= spec.nullableFrom) choices.push(fc.constant(null));
    if (spec.tag !== undefined) choices.push(fc.constant(spec.defaultValue));
    return fc.oneof(...choices);
  };
  const model = Object.fromEntries(specsOf(fields).map((spec) => [spec.name, fieldValues(spec)]));
  return fc.record(model, { noNullPrototype: true });
}

/** The bytes with a few of them changed, and perhaps cut short. */
export function damaged(bytes) {
  const position = fc.nat(bytes.length - 1);
  const changes = fc.array(fc.tuple(position, fc.nat(255)), { minLength: 1, maxLength: 3 });
  return fc.tuple(changes, fc.option(position, { freq: 2, nil: undefined })).map(([edits, end]) => {
    const copy = Buffer.from(bytes);
    for (const [at, byte] of edits) copy[at] = byte;
    return copy.subarray(0, end);
  });
}

/** The error that the work throws, if any. */
export function thrownBy(work) {
  try {
    work();
    return undefined;
  } catch (error) {
    return error;
  }
}
