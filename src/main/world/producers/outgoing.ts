import type { BytesView, Passage, RecordText } from '../../../shared/actors/pipeline.ts';
import type { CodeSlot, ProducerFailure } from '../../../shared/actors/producer.ts';
import { CodeError } from '../../../shared/code-error.ts';
import { failureOf } from '../../../shared/outcome.ts';
import type { RecordInput } from '../../../shared/records.ts';
import { toBytes } from '../../client/producer/serialize.ts';

const SHOWN_CHARACTERS = 200;
const SHOWN_BYTES = 48;
const SHOWN_HEADERS = 10;

/** A fault in one of a producer's pieces of code. */
export class SlotError extends CodeError {
  readonly slot: CodeSlot;

  constructor({ message, line }: CodeError, slot: CodeSlot) {
    super(message, line);
    this.slot = slot;
  }
}

export function producerFailureOf(error: unknown): ProducerFailure {
  return error instanceof SlotError ? { ...failureOf(error), slot: error.slot } : failureOf(error);
}

/** A record as the interceptors left it, with what the rest of the user's code answered for it. */
export interface Outgoing extends RecordInput {
  readonly topic: string;
  readonly given: RecordInput;
  sendId: number | undefined;
  skipped: SlotError[] | undefined;
  /** Undefined where there is no serializer. */
  keyBytes: Buffer | null | undefined;
  valueBytes: Buffer | null | undefined;
  decided: number | SlotError | undefined;
  /** It will be refused. */
  failure: SlotError | undefined;
}

export function keyBytesOf({ key, keyBytes }: Outgoing): Buffer | null {
  return keyBytes === undefined ? toBytes(key) : keyBytes;
}

export function valueBytesOf({ value, valueBytes }: Outgoing): Buffer | null {
  return valueBytes === undefined ? toBytes(value) : valueBytes;
}

export function passageOf(record: Outgoing): Passage {
  const { given, skipped = [], failure } = record;
  const passage = {
    given: textOf(given),
    intercepted: textOf(record),
    skipped: skipped.map(producerFailureOf),
  };
  if (failure) return { ...passage, failure: producerFailureOf(failure) };
  return { ...passage, bytes: { key: viewOf(keyBytesOf(record)), value: viewOf(valueBytesOf(record)) } };
}

export function shorten<Text extends string | null>(text: Text): Text | string {
  return text !== null && text.length > SHOWN_CHARACTERS
    ? `${text.slice(0, SHOWN_CHARACTERS).toWellFormed()}…`
    : text;
}

function textOf({ key, value, headers }: RecordText): RecordText {
  return {
    key: shorten(key),
    value: shorten(value),
    headers: headers
      .slice(0, SHOWN_HEADERS)
      .map((it) => ({ key: shorten(it.key), value: shorten(it.value) })),
  };
}

function viewOf(bytes: Buffer | null): BytesView | null {
  return bytes && { sizeBytes: bytes.length, hex: bytes.toString('hex', 0, SHOWN_BYTES) };
}
