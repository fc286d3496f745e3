import type { BatchView, ProducerInsides } from '../../../shared/actors/pipeline.ts';
import type { ClusterView } from '../network/cluster-view.ts';
import type { Session } from '../network/session.ts';
import type { Accumulator } from './accumulator.ts';
import type { ProducerBatch } from './batch.ts';
import type { Intake } from './intake.ts';
import type { Sender } from './sender.ts';

const MAX_QUEUES = 100;
const MAX_BATCHES = 8;

/** Reads the pipeline, and changes nothing in it. */
export function inspect(
  topic: string,
  { process }: Session,
  view: ClusterView,
  accumulator: Accumulator,
  intake: Intake,
  sender: Sender,
): ProducerInsides {
  const nowMs = process.nowMs();
  const queues = [...accumulator.active].filter((queue) => queue.topic === topic);
  return {
    partitionCount: view.topics.get(topic)?.partitionCount ?? 0,
    usedBytes: accumulator.usedBytes,
    blocked: intake.blockedCount,
    stickyPartition: accumulator.stickyPartitionOf(topic) ?? null,
    queues: queues
      .sort((a, b) => a.partition - b.partition)
      .slice(0, MAX_QUEUES)
      .map(({ partition, sent, waiting }) => {
        const batches = [...new Set([...sent, ...waiting])];
        const oldest = batches.slice(0, MAX_BATCHES).map((batch) => viewOf(batch, nowMs));
        return { partition, batchCount: batches.length, batches: oldest };
      }),
    queueCount: queues.length,
    brokers: [...sender.traffic]
      .map(([brokerId, traffic]) => ({ brokerId, ...traffic }))
      .sort((a, b) => a.brokerId - b.brokerId),
  };
}

function viewOf(batch: ProducerBatch, nowMs: number): BatchView {
  const waiting = batch.retry ? 'retrying' : batch.isFull ? 'ready' : 'open';
  return {
    state: batch.state === 'in-flight' ? batch.state : waiting,
    records: batch.count,
    sizeBytes: batch.sizeBytes,
    ageMs: nowMs - batch.createdMs,
  };
}
