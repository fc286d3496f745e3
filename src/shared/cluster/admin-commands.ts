import { z } from 'zod';
import { offsetSchema, partitionSchema, topicNameSchema as topic } from '../records.ts';

export const MAX_PARTITIONS = 10_000;

const partitions = z
  .int()
  .min(1, 'A topic needs a partition.')
  .max(MAX_PARTITIONS, `A topic has at most ${MAX_PARTITIONS} partitions.`);
const replicationFactor = z
  .int()
  .min(1, 'A partition needs a replica.')
  .max(2 ** 15 - 1);

const replicas = z.array(z.int().min(0)).min(1, 'A partition needs a replica.');

/** A count that is left out comes from the broker settings. */
export const newTopicShape = {
  partitions: partitions.optional(),
  replicationFactor: replicationFactor.optional(),
  /** In place of the two counts: the brokers of each partition, of which the first leads. */
  replicas: z.array(replicas).min(1, 'A topic needs a partition.').max(MAX_PARTITIONS).optional(),
  settings: z.record(z.string(), z.string()).default({}),
};

const changes = z.record(z.string(), z.string().nullable());

/** What Kafka's admin client can do. */
export const adminCommandSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('topic.create'), topic, ...newTopicShape }),
  /** Changes the settings named and no others. Null puts one back to its default. */
  z.strictObject({
    type: z.literal('topic.configure'),
    topic,
    settings: changes,
  }),
  /** The same for all brokers at once, of the settings that can change while they run. */
  z.strictObject({ type: z.literal('broker.configure'), settings: changes }),
  /** `partitions` is the new total. */
  z.strictObject({ type: z.literal('topic.add-partitions'), topic, partitions }),
  z.strictObject({ type: z.literal('topic.delete'), topic }),
  /** Moves the log start up to `before`, or else to the high watermark. Without a partition, in each. */
  z.strictObject({
    type: z.literal('topic.delete-records'),
    topic,
    partition: partitionSchema.optional(),
    before: offsetSchema.optional(),
  }),
  /** Appends a record's key, value and headers to its partition anew. `brokerId` takes them from that replica. */
  z.strictObject({
    type: z.literal('topic.send-again'),
    topic,
    partition: partitionSchema,
    offset: offsetSchema,
    brokerId: z.int().min(0).optional(),
  }),
  /** Starts to move a partition to these brokers. The first is its preferred leader. */
  z.strictObject({
    type: z.literal('topic.reassign'),
    topic,
    partition: partitionSchema,
    replicas,
  }),
  /** Reassigns every partition, moving as little as it can while spanning as many racks as it can. */
  z.strictObject({ type: z.literal('topic.set-replication-factor'), topic, replicationFactor }),
  /** Without a partition, it holds an election for each that needs one. */
  z.strictObject({
    type: z.literal('topic.elect'),
    topic,
    partition: partitionSchema.optional(),
    election: z.enum(['preferred', 'unclean']),
  }),
]);

export type AdminCommand = z.output<typeof adminCommandSchema>;
