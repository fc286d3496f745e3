import { Produce } from '../../src/main/protocol/messages/produce.ts';
import { buildBatch } from '../../src/main/protocol/records/builder.ts';
import type { SimCluster } from './sim-cluster.ts';

interface Options {
  topic?: string;
  partition?: number;
  acks?: number;
  timeoutMs?: number;
  batch?: Parameters<typeof buildBatch>[1];
}

export function produceRequest(sim: SimCluster, value: string, options: Options = {}) {
  const { topic = 't', partition = 0, acks = -1, timeoutMs = 30_000, batch } = options;
  const records = [
    buildBatch([{ key: null, value: Buffer.from(value), timestampMs: sim.clock.wallMs() }], batch),
  ];
  return { acks, timeoutMs, topicData: [{ name: topic, partitionData: [{ index: partition, records }] }] };
}

/** One record, straight to one broker, with no retry. */
export function produce(sim: SimCluster, brokerId: number, value: string, options?: Options) {
  return sim.request(brokerId, Produce, produceRequest(sim, value, options)).responses[0]
    .partitionResponses[0];
}
