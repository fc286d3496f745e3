import { MAX_PARTITIONS } from '../../shared/cluster/admin-commands.ts';
import { TOPIC_SETTINGS } from '../../shared/settings/topic.ts';
import { UserError } from '../../shared/user-error.ts';
import type { Admin } from '../client/admin/admin.ts';
import { hasCode } from '../client/errors.ts';
import { sizeAlone } from '../client/producer/accumulator.ts';
import { toBytes } from '../client/producer/serialize.ts';
import type { Task } from '../runtime/task.ts';
import type { FileRecord } from './record.ts';

/** The most that a batch's framing adds to one record without headers. */
const FRAMING_BYTES = 100;
const MINUTE_MS = 60_000;

type Setting = keyof typeof TOPIC_SETTINGS;

/** What a topic takes, so that a record which it would refuse is found before any is sent. */
export interface Destination {
  /** It has yet to be created, and the rest is what the brokers give a new topic. */
  readonly isNew: boolean;
  readonly partitionCount: number;
  readonly maxBytes: number;
  readonly needsKeys: boolean;
  readonly isRestamped: boolean;
  /** The timestamps that it accepts, and the first that its retention keeps. */
  readonly earliestMs: number;
  readonly latestMs: number;
  readonly keptFromMs: number;
  readonly hasOwnRetention: boolean;
}

export function* describeDestination(admin: Admin, topic: string, nowMs: number): Task<Destination> {
  const partitionCount = yield* partitionCountOf(admin, topic);
  const isNew = partitionCount === undefined;
  const [broker] = isNew ? (yield* admin.describeCluster()).brokers : [];
  const entries = yield* admin.describeConfigs(
    broker ? { type: 'broker', name: String(broker.nodeId) } : { type: 'topic', name: topic },
  );
  const valueOf = (name: string | undefined): string | undefined =>
    entries.find((entry) => entry.name === name)?.value ?? undefined;
  const setting = (name: Setting): string | undefined =>
    valueOf(isNew ? TOPIC_SETTINGS[name].brokerName : name);
  const limit = (name: Setting): number => Number(setting(name) ?? Infinity);

  const policy = setting('cleanup.policy') ?? 'delete';
  const isRestamped = setting('message.timestamp.type') === 'LogAppendTime';
  const minutes = valueOf('log.retention.minutes') ?? Number(valueOf('log.retention.hours') ?? -1) * 60;
  const retentionMs = Number(setting('retention.ms') ?? Number(minutes) * MINUTE_MS);
  return {
    isNew,
    partitionCount: partitionCount ?? Number(valueOf('num.partitions') ?? 1),
    maxBytes: Math.min(limit('max.message.bytes'), 2 ** 30),
    needsKeys: policy.includes('compact'),
    isRestamped,
    earliestMs: isRestamped ? 0 : nowMs - limit('message.timestamp.before.max.ms'),
    latestMs: isRestamped ? Infinity : nowMs + limit('message.timestamp.after.max.ms'),
    keptFromMs: isRestamped || retentionMs < 0 || !policy.includes('delete') ? 0 : nowMs - retentionMs,
    hasOwnRetention: entries.some(
      ({ name, source }) => name === 'retention.ms' && source === 'DYNAMIC_TOPIC_CONFIG',
    ),
  };
}

/**
 * For a topic that the import creates, or a Brokerlab topic that was never written to. One in use has its own needs,
 * and a real cluster's defaults are somebody's choice.
 */
export function* mayLiftRetention(admin: Admin, topic: string, to: Destination): Task<boolean> {
  if (to.isNew || to.hasOwnRetention) return to.isNew;
  const partitions = Array.from({ length: to.partitionCount }, (_, partition) => ({ topic, partition }));
  const isUnused = (yield* admin.listOffsets(partitions, 'latest')).every(({ offset }) => offset === 0);
  return isUnused && (yield* isBrokerlab(admin));
}

function* isBrokerlab(admin: Admin): Task<boolean> {
  const [broker] = (yield* admin.describeCluster()).brokers;
  try {
    const entries = yield* admin.describeConfigs({ type: 'broker', name: String(broker?.nodeId ?? '') });
    return entries.some(({ name }) => name.startsWith('lab.'));
  } catch (error) {
    if (hasCode(error, 'CLUSTER_AUTHORIZATION_FAILED')) return false;
    throw error;
  }
}

function* partitionCountOf(admin: Admin, topic: string): Task<number | undefined> {
  try {
    const [described] = yield* admin.describeTopics([topic]);
    if (described?.isInternal) throw new UserError(`${topic} is Kafka's own topic, and takes no imports.`);
    return described?.partitions.length;
  } catch (error) {
    if (hasCode(error, 'UNKNOWN_TOPIC_OR_PARTITION')) return undefined;
    throw error;
  }
}

export function checkRecord(record: FileRecord, to: Destination): void {
  const { topic, key, value, headers, partition = 0, timestampMs } = record;
  if (partition >= (to.isNew ? MAX_PARTITIONS : to.partitionCount))
    throw new UserError(
      `${topic} has no partition ${partition}. Add partitions, or let a partitioner place the records (--partitioner murmur2).`,
    );
  if (key === null && to.needsKeys) throw new UserError(`The record has no key, and ${topic} is compacted.`);
  if (timestampMs !== undefined && (timestampMs < to.earliestMs || timestampMs > to.latestMs))
    throw new UserError(
      `The timestamp ${timestampMs} is further from now than message.timestamp.${timestampMs > to.latestMs ? 'after' : 'before'}.max.ms allows. Raise that setting, or use new timestamps (--ignore-timestamps).`,
    );
  // A character takes three bytes at most, so nearly every record passes without being encoded.
  let length = (key?.length ?? 0) + (value?.length ?? 0);
  for (const header of headers ?? []) length += header.key.length + (header.value?.length ?? 0) + 4;
  if (3 * length + FRAMING_BYTES <= to.maxBytes) return;
  const sizeBytes = sizeAlone({
    key: toBytes(key),
    value: toBytes(value),
    headers: headers?.map((header) => ({ key: header.key, value: toBytes(header.value) })),
    timestampMs: 0,
  });
  if (sizeBytes > to.maxBytes)
    throw new UserError(`The record takes ${sizeBytes} bytes, and max.message.bytes is ${to.maxBytes}.`);
}
