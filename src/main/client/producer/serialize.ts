import type { ProducerSettings } from '../../../shared/settings/producer.ts';
import type { NewRecord } from '../../protocol/records/record.ts';
import type { Clock } from '../../runtime/clock.ts';
import { ClientError } from '../errors.ts';
import { sizeAlone } from './accumulator.ts';
import type { Payload, ProducerPlugins, ProducerRecord } from './record.ts';

const SIZE_LIMITS = ['max.request.size', 'buffer.memory'] as const;

export function toBytes(data: Payload): Buffer | null {
  return typeof data === 'string' ? Buffer.from(data) : data;
}

/** Turns a record into bytes, and throws if it could never be sent. */
export function serialize(
  given: ProducerRecord,
  { keySerializer, valueSerializer }: ProducerPlugins,
  settings: ProducerSettings,
  clock: Clock,
): NewRecord {
  const { key = null, value, headers, timestampMs } = given;
  if (timestampMs !== undefined && !(Number.isSafeInteger(timestampMs) && timestampMs >= 0))
    throw new ClientError(
      'ILLEGAL_ARGUMENT',
      `Invalid timestamp ${timestampMs}: it must be whole milliseconds since 1970.`,
    );
  const record = {
    key: keySerializer ? keySerializer(given) : toBytes(key),
    value: valueSerializer ? valueSerializer(given) : toBytes(value),
    headers: headers?.map((header) => ({ key: header.key, value: toBytes(header.value) })),
    timestampMs: timestampMs ?? clock.wallMs(),
  };
  const sizeBytes = sizeAlone(record);
  for (const limit of SIZE_LIMITS)
    if (sizeBytes > settings[limit])
      throw new ClientError(
        'RECORD_TOO_LARGE',
        `The record takes ${sizeBytes} bytes, and ${limit} is ${settings[limit]}.`,
      );
  return record;
}
