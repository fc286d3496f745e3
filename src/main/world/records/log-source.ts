import type { TransactionFate } from '../../../shared/records.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { HeldLog, HeldPartition, HeldTopic } from '../../cluster/held-logs.ts';
import {
  baseOffsetOf,
  isControl,
  isTransactional,
  lastOffsetOf,
  producerIdOf,
} from '../../protocol/records/batch.ts';
import { inspect, peek, peekOffsetForTime, segmentAt } from '../../storage/log/inspection.ts';
import type { Log } from '../../storage/log/log.ts';
import { findAborted } from '../../storage/log/reading.ts';
import type { BatchSource, PartitionSource, SourceBatch } from './source.ts';

/** Reads the replicas' files. Its tasks never wait, so they work on a paused clock, and no run can tell. */
export function logSource(cluster: Cluster): BatchSource {
  return {
    *partitionCount(topic) {
      return heldTopic(cluster, topic).partitionCount;
    },
    *open(topic, partition, brokerId) {
      const { log } = heldLog(cluster, { topic, partition, brokerId });
      return sourceOf(log, brokerId === undefined ? log.highWatermark : log.logEndOffset);
    },
  };
}

function heldTopic(cluster: Cluster, name: string): HeldTopic {
  const topic = cluster.held(name);
  if (!topic) throw new UserError(`There is no topic named ${name}.`);
  return topic;
}

export function heldPartition(cluster: Cluster, name: string, index: number): HeldPartition {
  const topic = heldTopic(cluster, name);
  const partition = topic.partition(index);
  if (!partition)
    throw new UserError(`Topic ${name} has no partition ${index}: its last is ${topic.partitionCount - 1}.`);
  return partition;
}

/** The leader's log. While there is none, the one with the newest history stands in. */
export function leadingLog({ leader }: HeldPartition, logs: readonly HeldLog[]): HeldLog | undefined {
  const epochOf = ({ log }: HeldLog): number => log.epochs.latestEpoch ?? -1;
  return (
    logs.find(({ brokerId }) => brokerId === leader) ??
    logs.toSorted((a, b) => epochOf(b) - epochOf(a) || b.log.highWatermark - a.log.highWatermark)[0]
  );
}

export function heldLog(
  cluster: Cluster,
  { topic, partition, brokerId }: { topic: string; partition: number; brokerId?: number | undefined },
): HeldLog {
  const held = heldPartition(cluster, topic, partition);
  const logs = held.logs();
  const found =
    brokerId === undefined ? leadingLog(held, logs) : logs.find((each) => each.brokerId === brokerId);
  if (found) return found;
  throw new UserError(
    brokerId === undefined
      ? `${partitionName({ topic, partition })} cannot be read until one of its brokers is started.`
      : `Broker ${brokerId} holds no replica of ${partitionName({ topic, partition })}.`,
  );
}

export function sourceOf(log: Log, endOffset: number): PartitionSource {
  return {
    topic: log.topic,
    partition: log.partition,
    startOffset: log.logStartOffset,
    endOffset,
    *read(offset, maxBytes) {
      return inspect(() => {
        const { chunks, nextOffset } = peek(log, segmentAt(log, offset), offset, maxBytes);
        return { batches: withFates(log, chunks), nextOffset };
      });
    },
    *offsetForTime(timestampMs) {
      return inspect(() => peekOffsetForTime(log, timestampMs));
    },
  };
}

/** For a run of neighbouring batches. */
export function withFates(log: Log, batches: readonly Buffer[]): SourceBatch[] {
  const [first, last] = [batches[0], batches.at(-1)];
  if (!first || !last || !batches.some((bytes) => isTransactional(bytes)))
    return batches.map((bytes) => ({ bytes }));
  const aborted = Map.groupBy(
    findAborted(log.local, baseOffsetOf(first), lastOffsetOf(last) + 1),
    (each) => each.producerId,
  );
  const openFrom = new Map([...log.producers].map((each) => [each.producerId, each.transactionStartOffset]));

  function fateOf(bytes: Buffer): TransactionFate {
    const [producerId, offset] = [producerIdOf(bytes), baseOffsetOf(bytes)];
    if (offset >= (openFrom.get(producerId) ?? Infinity)) return 'open';
    const isAborted = aborted
      .get(producerId)
      ?.some((each) => each.firstOffset <= offset && offset < each.lastOffset);
    return isAborted ? 'aborted' : 'committed';
  }
  return batches.map((bytes) =>
    isTransactional(bytes) && !isControl(bytes) ? { bytes, fate: fateOf(bytes) } : { bytes },
  );
}
