import { errorName } from '../../../shared/error-codes.ts';
import type { MessageDescription, MessageField } from '../../../shared/traffic.ts';
import { MalformedError } from '../../protocol/bytes/byte-reader.ts';
import {
  baseOffsetOf,
  baseSequenceOf,
  codecOf,
  isControl,
  lastOffsetOf,
  NO_PRODUCER_ID,
  producerIdOf,
  recordCountOf,
  splitBatches,
} from '../../protocol/records/batch.ts';
import { RecordCursor } from '../../protocol/records/reader.ts';
import { ZERO_UUID } from '../../protocol/schema/fields.ts';
import type { TopicNames } from './topic-names.ts';

const MAX_FIELDS = 200;
const RECORDS_PER_BATCH = 3;
const MAX_TEXT_LENGTH = 120;

/** A message's body as an indented list, in Kafka's own field names. Empty fields are left out. */
export function outline(body: unknown, names: TopicNames): Pick<MessageDescription, 'fields' | 'truncated'> {
  const fields = [...fieldsOfStruct(body as object, 0, names).take(MAX_FIELDS + 1)];
  return { fields: fields.slice(0, MAX_FIELDS), truncated: fields.length > MAX_FIELDS };
}

function* fieldsOfStruct(struct: object, depth: number, names: TopicNames): Generator<MessageField> {
  for (const [name, value] of Object.entries(struct)) yield* fieldsOf(name, value, depth, names);
}

function* fieldsOf(name: string, value: unknown, depth: number, names: TopicNames): Generator<MessageField> {
  if (isEmpty(name, value)) return;
  if (Array.isArray(value)) yield* fieldsOfList(name, value, depth, names);
  else if (value instanceof Uint8Array) yield { depth, name, value: `${value.length} B` };
  else if (typeof value === 'object' && value) {
    yield { depth, name };
    yield* fieldsOfStruct(value, depth + 1, names);
  } else if (name === 'errorCode') yield { depth, name, value: errorName(Number(value)) };
  else if (name === 'topicId')
    yield { depth, name: 'topic', value: names.get(String(value)) ?? String(value) };
  else yield { depth, name, value: clip(String(value)) };
}

function* fieldsOfList(
  name: string,
  list: unknown[],
  depth: number,
  names: TopicNames,
): Generator<MessageField> {
  if (name === 'records' && list.every((each) => Buffer.isBuffer(each))) {
    for (const batch of list.flatMap(splitBatches)) yield* fieldsOfBatch(batch, depth);
  } else if (typeof list[0] !== 'object') yield { depth, name, value: clip(list.join(', ')) };
  else {
    for (const [index, each] of list.entries())
      yield* fieldsOf(list.length > 1 ? `${name}[${index}]` : name, each, depth, names);
  }
}

/** In a Produce request the offsets count from 0: the leader has yet to give the real ones. */
function* fieldsOfBatch(batch: Buffer, depth: number): Generator<MessageField> {
  yield { depth, name: 'batch' };
  const header = {
    offsets: [...new Set([baseOffsetOf(batch), lastOffsetOf(batch)])].join('–'),
    recordCount: recordCountOf(batch),
    ...(codecOf(batch) !== 'none' && { compression: codecOf(batch) }),
    ...(producerIdOf(batch) !== NO_PRODUCER_ID && {
      producerId: producerIdOf(batch),
      baseSequence: baseSequenceOf(batch),
    }),
    ...(isControl(batch) && { isControl: true }),
  };
  yield* fieldsOfStruct(header, depth + 1, new Map());
  if (isControl(batch)) return;
  try {
    const cursor = new RecordCursor(batch);
    for (let shown = 0; shown < RECORDS_PER_BATCH && cursor.next(); shown++) {
      const { offset, key, value } = cursor.record();
      yield {
        depth: depth + 1,
        name: `#${offset}`,
        value: key ? `${text(key)} → ${text(value)}` : text(value),
      };
    }
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    yield { depth: depth + 1, name: 'records', value: error.message };
  }
}

/** Kafka spells "none" as null, as -1 and as the zero id. Only in `acks` does -1 say something. */
function isEmpty(name: string, value: unknown): boolean {
  if (value instanceof Uint8Array) return value.length === 0;
  if (typeof value === 'object' && value) return Object.values(value).every((each) => isEmpty('', each));
  if (value === -1) return name !== 'acks' && name !== 'errorCode' && name !== 'memberEpoch';
  return (
    value === null || value === undefined || value === '' || value === ZERO_UUID || name === 'throttleTimeMs'
  );
}

const text = (bytes: Buffer | null): string =>
  bytes ? clip(bytes.toString('utf8', 0, 4 * MAX_TEXT_LENGTH)) : 'null';
const clip = (whole: string): string =>
  whole.length > MAX_TEXT_LENGTH ? `${whole.slice(0, MAX_TEXT_LENGTH)}…` : whole;
