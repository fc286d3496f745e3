import { z } from 'zod';
import { clusterNameSchema } from '../cluster/spec.ts';
import { NODE_STATES } from '../cluster/status.ts';
import { faultSchema } from '../faults/fault.ts';
import type { WorldState } from '../state.ts';

const settings = z.record(z.string(), z.string());
const ids = z.array(z.int()).readonly();

/** What a snapshot's manifest tells of its cluster: enough for a preview and a diff, with no unpacking. */
export const summarySchema = z.object({
  name: clusterNameSchema,
  takenAtMs: z.int(),
  clusterId: z.string(),
  settings,
  brokers: z.array(z.object({ id: z.int(), rack: z.string(), state: z.enum(NODE_STATES) })),
  topics: z.array(
    z.object({
      name: z.string(),
      id: z.string(),
      internal: z.boolean(),
      settings,
      partitions: z.array(
        z.object({
          leader: z.int(),
          leaderEpoch: z.int(),
          replicas: ids,
          isr: ids,
          highWatermark: z.int(),
          logEnds: z.array(z.object({ brokerId: z.int(), offset: z.int() })),
        }),
      ),
    }),
  ),
  groups: z.array(
    z.object({
      groupId: z.string(),
      offsets: z.array(z.object({ topic: z.string(), partition: z.int(), offset: z.number() })),
    }),
  ),
  faults: z.array(faultSchema),
  producers: z.array(z.string()),
  consumers: z.array(z.string()),
  /** Records under each of the ledger's verdicts. */
  verdicts: z.record(z.string(), z.int()),
});

export type Summary = z.output<typeof summarySchema>;

export function summaryOf(name: string, takenAtMs: number, world: WorldState): Summary {
  const { cluster } = world;
  return {
    name,
    takenAtMs,
    clusterId: cluster.clusterId,
    settings: cluster.overrides,
    brokers: cluster.brokers.map(({ id, rack, state }) => ({ id, rack, state })),
    topics: cluster.topics.map(({ name, id, internal, overrides, partitions }) => ({
      name,
      id,
      internal,
      settings: overrides,
      partitions: partitions.map(({ leader, leaderEpoch, replicas, isr, highWatermark, logs }) => ({
        leader,
        leaderEpoch,
        replicas,
        isr,
        highWatermark,
        logEnds: logs.map(({ brokerId, logEndOffset }) => ({ brokerId, offset: logEndOffset })),
      })),
    })),
    groups: world.groups.map(({ groupId, offsets }) => ({
      groupId,
      offsets: offsets.map(({ topic, partition, offset }) => ({ topic, partition, offset })),
    })),
    faults: cluster.faults.map(({ id: _id, ...fault }) => fault),
    producers: world.producers.map(({ spec }) => spec.name),
    consumers: world.consumers.map(({ spec }) => spec.name),
    verdicts: world.ledger.verdicts,
  };
}
