import { GROUP_RECORDS, groupRecordFormat, type RecordValue } from '../../cluster/groups/records.ts';
import { OFFSETS_TOPIC, TRANSACTIONS_TOPIC } from '../../cluster/metadata/internal-topics.ts';
import { TRANSACTION_RECORDS } from '../../cluster/transactions/transaction.ts';
import { MalformedError } from '../../protocol/bytes/byte-reader.ts';
import {
  CONSUMER_PROTOCOL_TYPE,
  ConsumerProtocolAssignment,
  ConsumerProtocolSubscription,
} from '../../protocol/consumer-protocol.ts';
import { producerEpochOf, producerIdOf } from '../../protocol/records/batch.ts';
import { readMarker } from '../../protocol/records/marker.ts';
import type { StoredRecord } from './source.ts';

interface Content<T> {
  readonly format: string;
  readonly key: T;
  readonly value: T | null;
}

/** A marker, or a record of an internal topic, with JSON in place of its bytes. Undefined for any other. */
export function decoded(topic: string, record: StoredRecord): Content<Buffer> | undefined {
  const content = unlessMalformed(() => contentOf(topic, record));
  return (
    content && {
      format: content.format,
      key: toJson(content.key),
      value: content.value && toJson(content.value),
    }
  );
}

function contentOf(
  topic: string,
  { key, value, isMarker, batch }: StoredRecord,
): Content<object> | undefined {
  if (isMarker) return markerContent(batch.bytes);
  if (!key) return undefined;
  if (topic === TRANSACTIONS_TOPIC) {
    const record = TRANSACTION_RECORDS.decode(key, value);
    if (!record) return undefined;
    const { transactionalId, transaction } = record;
    return {
      format: 'TransactionLog',
      key: { transactionalId },
      value: transaction && Object.assign({ state: transaction.state }, transaction),
    };
  }
  const record = topic === OFFSETS_TOPIC ? GROUP_RECORDS.decode(key, value) : undefined;
  if (!record) return undefined;
  const readable =
    record.type === 'classicGroup' && record.value ? withMembersDecoded(record.value) : record.value;
  return { format: groupRecordFormat(record), key: record.key, value: readable };
}

function markerContent(bytes: Buffer): Content<object> | undefined {
  const marker = readMarker(bytes);
  if (!marker) return undefined;
  const { committed, coordinatorEpoch } = marker;
  return {
    format: 'EndTxnMarker',
    key: { type: committed ? 'COMMIT' : 'ABORT' },
    value: { producerId: producerIdOf(bytes), producerEpoch: producerEpochOf(bytes), coordinatorEpoch },
  };
}

/** Members can send any bytes as their subscription and assignment. */
function withMembersDecoded(group: RecordValue<'classicGroup'>): object {
  if (group.protocolType !== CONSUMER_PROTOCOL_TYPE) return group;
  const members = group.members.map(({ subscription, assignment, ...member }) => ({
    ...member,
    subscription: unlessMalformed(() => ConsumerProtocolSubscription.decode(subscription)) ?? subscription,
    assignment: unlessMalformed(() => ConsumerProtocolAssignment.decode(assignment)) ?? assignment,
  }));
  return { ...group, members };
}

function unlessMalformed<T>(decode: () => T): T | undefined {
  try {
    return decode();
  } catch (error) {
    if (error instanceof MalformedError || error instanceof RangeError) return undefined;
    throw error;
  }
}

function toJson(content: object): Buffer {
  const text = JSON.stringify(content, function (this: Record<string, unknown>, name, value: unknown) {
    const given = this[name];
    return Buffer.isBuffer(given) ? given.toString('hex') : value;
  });
  return Buffer.from(text);
}
