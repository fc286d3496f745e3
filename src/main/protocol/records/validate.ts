import type { TopicSettings } from '../../../shared/settings/topic.ts';
import { writeInt64 } from '../bytes/int64.ts';
import { ErrorCode, KafkaError } from '../errors.ts';
import {
  Attribute,
  attributesOf,
  BATCH_HEADER_BYTES,
  baseOffsetOf,
  baseSequenceOf,
  codecOf,
  CODECS,
  hasValidCrc,
  isControl,
  isLogAppendTime,
  isWhole,
  lastOffsetDeltaOf,
  MAGIC,
  magicOf,
  maxTimestampOf,
  NO_TIMESTAMP,
  Position,
  producerIdOf,
  recordCountOf,
  seal,
  sizeOf,
  type Codec,
} from './batch.ts';
import { compress } from './compression.ts';
import { RecordCursor } from './reader.ts';

export type ValidationSettings = Pick<
  TopicSettings,
  | 'cleanup.policy'
  | 'compression.type'
  | 'max.message.bytes'
  | 'message.timestamp.type'
  | 'message.timestamp.before.max.ms'
  | 'message.timestamp.after.max.ms'
>;

/** Refuses a batch because of some of its records, which the response lists (KIP-467). */
export class RecordsError extends KafkaError {
  readonly recordErrors: RecordError[];

  constructor(code: number, recordErrors: RecordError[]) {
    super(
      code,
      `The batch was refused for ${recordErrors.length} of its records. ${recordErrors[0]?.batchIndexErrorMessage}`,
    );
    this.recordErrors = recordErrors;
  }
}

interface RecordError {
  batchIndex: number;
  batchIndexErrorMessage: string;
}

/** A small compressed batch can hold millions of bad records, and the answer must stay small. */
const MAX_RECORD_ERRORS = 10_000;

const invalid = (message: string): KafkaError => new KafkaError(ErrorCode.INVALID_RECORD, message);

/**
 * Checks what a client produced to one partition, and returns the batch to store: the same buffer,
 * perhaps with its timestamp corrected, or a new one if the topic wants another codec.
 */
export function validateBatch(batch: Buffer, settings: ValidationSettings, wallMs: number): Buffer {
  checkFraming(batch);
  checkSize(batch, settings);
  if (!hasValidCrc(batch)) throw new KafkaError(ErrorCode.CORRUPT_MESSAGE, 'The batch fails its CRC check.');
  checkHeader(batch);

  const cursor = new RecordCursor(batch, { borrow: true });
  const largestTimestampMs = checkRecords(cursor, settings, wallMs);
  const logAppendTime = settings['message.timestamp.type'] === 'LogAppendTime';
  // On a CreateTime topic, Kafka lets such a claim pass and clears it.
  if (isLogAppendTime(batch) && (logAppendTime || largestTimestampMs === NO_TIMESTAMP)) {
    throw new KafkaError(ErrorCode.INVALID_TIMESTAMP, 'Only a broker may set the type LogAppendTime.');
  }

  // Some clients leave the largest timestamp unset, and time lookups and retention rely on it.
  const maxTimestampMs = logAppendTime ? Math.floor(wallMs) : largestTimestampMs;
  const codec = targetCodec(settings) ?? codecOf(batch) ?? 'none';
  const attributes =
    (attributesOf(batch) & ~(Attribute.codec | Attribute.logAppendTime)) |
    CODECS.indexOf(codec) |
    (logAppendTime ? Attribute.logAppendTime : 0);
  if (attributes === attributesOf(batch) && maxTimestampMs === maxTimestampOf(batch)) return batch;

  const stored =
    codec === codecOf(batch)
      ? batch
      : Buffer.concat([batch.subarray(0, BATCH_HEADER_BYTES), compress(codec, cursor.inflated)]);
  checkSize(stored, settings);
  stored.writeInt16BE(attributes, Position.attributes);
  writeInt64(stored, maxTimestampMs, Position.maxTimestamp);
  return seal(stored);
}

function targetCodec({ 'compression.type': type }: ValidationSettings): Codec | undefined {
  return type === 'producer' ? undefined : type === 'uncompressed' ? 'none' : type;
}

function checkFraming(batch: Buffer): void {
  if (batch.length > Position.magic && magicOf(batch) !== MAGIC) {
    throw invalid(`Only batches of magic ${MAGIC} are accepted, and this has ${magicOf(batch)}.`);
  }
  if (!isWhole(batch) || sizeOf(batch) !== batch.length) {
    throw invalid('A produce request must hold exactly one whole batch for each partition.');
  }
  if (baseOffsetOf(batch) !== 0)
    throw invalid(`A produced batch must have base offset 0, not ${baseOffsetOf(batch)}.`);
}

function checkSize(batch: Buffer, { 'max.message.bytes': maxBytes }: ValidationSettings): void {
  if (batch.length <= maxBytes) return;
  throw new KafkaError(
    ErrorCode.MESSAGE_TOO_LARGE,
    `The batch has ${batch.length} bytes, and max.message.bytes is ${maxBytes}.`,
  );
}

function checkHeader(batch: Buffer): void {
  const count = recordCountOf(batch);
  const offsets = lastOffsetDeltaOf(batch) + 1;
  if (count <= 0 || count !== offsets)
    throw invalid(`The batch declares ${count} records over ${offsets} offsets.`);
  if (isControl(batch)) throw invalid('Clients may not write control records.');
  if (producerIdOf(batch) >= 0 && baseSequenceOf(batch) < 0) {
    throw invalid('A batch with a producer id needs a sequence number.');
  }
}

/** Returns the largest timestamp. */
function checkRecords(cursor: RecordCursor, settings: ValidationSettings, wallMs: number): number {
  const needsKey = settings['cleanup.policy'].includes('compact');
  const createTime = settings['message.timestamp.type'] === 'CreateTime';
  const earliestMs = createTime ? wallMs - settings['message.timestamp.before.max.ms'] : -Infinity;
  const latestMs = createTime ? wallMs + settings['message.timestamp.after.max.ms'] : Infinity;
  const errors: RecordError[] = [];
  let code: number = ErrorCode.INVALID_RECORD;
  let largestMs = NO_TIMESTAMP;

  for (let batchIndex = 0; cursor.next(); batchIndex++) {
    const { offset, timestampMs } = cursor;
    if (offset !== batchIndex) throw invalid(`Record ${batchIndex} of the batch has offset delta ${offset}.`);
    if (needsKey && !cursor.hasKey) {
      errors.push({ batchIndex, batchIndexErrorMessage: 'A compacted topic needs a key in every record.' });
    } else if (timestampMs !== NO_TIMESTAMP && (timestampMs < earliestMs || timestampMs > latestMs)) {
      code = ErrorCode.INVALID_TIMESTAMP;
      const batchIndexErrorMessage = `Timestamp ${timestampMs} is outside [${earliestMs}, ${latestMs}].`;
      errors.push({ batchIndex, batchIndexErrorMessage });
    }
    if (errors.length === MAX_RECORD_ERRORS) break;
    if (timestampMs > largestMs) largestMs = timestampMs;
  }
  if (errors.length > 0) throw new RecordsError(code, errors);
  return largestMs;
}
