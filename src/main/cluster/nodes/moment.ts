import { z } from 'zod';
import { NODE_STATES } from '../../../shared/cluster/status.ts';
import { faultSchema } from '../../../shared/faults/fault.ts';
import { brokerIdSchema, metadataRecordSchema, partitionRefSchema } from '../../storage/metadata-check.ts';

const offset = z.int().min(0);

const brokerMomentSchema = z.object({
  id: brokerIdSchema,
  state: z.enum(NODE_STATES),
  /** Its own view of the metadata, where that was behind the controller's. */
  view: z.object({ offset, records: z.array(metadataRecordSchema) }).optional(),
  replicas: z.array(
    z.object({
      ref: partitionRefSchema,
      status: z.object({
        leaderEpoch: z.int32(),
        logStartOffset: offset,
        logEndOffset: offset,
        highWatermark: offset,
        sizeBytes: offset,
        damage: z.string().optional(),
      }),
    }),
  ),
  /** For each file that a power cut would shorten. */
  durableBytes: z.array(z.tuple([z.string().regex(/^((?!\.+\/)[\w.-]+\/){0,2}\w[\w.-]*$/), offset])),
});

/** What a running cluster has beyond its files: all that a `kill -9` would lose, and a snapshot keeps. */
export const momentSchema = z.object({
  atMs: offset,
  controller: z.object({ id: z.int(), epoch: z.int32(), state: z.enum(NODE_STATES).optional() }),
  brokers: z.array(brokerMomentSchema),
  faults: z.array(faultSchema).max(10_000),
});

export type Moment = z.output<typeof momentSchema>;
export type BrokerMoment = z.output<typeof brokerMomentSchema>;
