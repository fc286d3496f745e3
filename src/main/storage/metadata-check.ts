import { z } from 'zod';
import { MAX_PARTITIONS } from '../../shared/cluster/admin-commands.ts';
import { MAX_BROKERS, rackSchema } from '../../shared/cluster/spec.ts';
import { BROKER_SETTINGS } from '../../shared/settings/broker.ts';
import { resolveSettings } from '../../shared/settings/parse.ts';
import type { SettingsTable } from '../../shared/settings/setting.ts';
import { TOPIC_SETTINGS } from '../../shared/settings/topic.ts';
import { checkDatabase } from './database.ts';
import type { MetadataRecord } from './metadata-records.ts';
import { METADATA_MIGRATIONS } from './metadata-schema.ts';
import { MetadataStore, type ClusterDefinition, type Machine } from './metadata-store.ts';

// Metadata that comes from somebody else's machine is held to these before a broker sees it.

export const brokerIdSchema = z
  .int()
  .min(0)
  .max(MAX_BROKERS - 1);
const ids = z.array(brokerIdSchema).max(MAX_BROKERS);
const leader = z.union([brokerIdSchema, z.literal(-1)]);
const uuid = z.base64url().length(22);
/** A topic's name becomes a folder's. */
const topicName = z.string().regex(/^[\w.-]{1,249}$/);
const partition = z.int().min(0).lt(MAX_PARTITIONS);

export const partitionRefSchema = z.object({ topic: topicName, topicId: uuid, partition });

export const metadataRecordSchema: z.ZodType<MetadataRecord> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('producer-ids'), nextProducerId: z.int().min(0) }),
  z.object({
    type: z.literal('broker'),
    broker: z.object({
      id: brokerIdSchema,
      epoch: z.int(),
      incarnationId: z.string(),
      host: z.string(),
      port: z.int(),
      rack: rackSchema,
      fenced: z.boolean(),
      inControlledShutdown: z.boolean(),
    }),
  }),
  z.object({ type: z.literal('topic'), topicId: uuid, name: topicName }),
  z.object({
    type: z.literal('partition'),
    topicId: uuid,
    partition,
    state: z.object({
      replicas: ids,
      isr: ids,
      elr: ids,
      lastKnownLeader: leader,
      addingReplicas: ids,
      removingReplicas: ids,
      damagedReplicas: ids,
      leader,
      leaderEpoch: z.int32(),
      partitionEpoch: z.int(),
    }),
  }),
  z
    .object({
      type: z.literal('config'),
      resource: z.object({ kind: z.enum(['topic', 'broker']), name: z.string() }),
      name: z.string(),
      value: z.string().nullable(),
    })
    .refine(({ resource: { kind }, name, value }) => {
      // It throws a refusal that names the setting.
      const table: SettingsTable = kind === 'topic' ? TOPIC_SETTINGS : BROKER_SETTINGS;
      return value === null || resolveSettings(kind, table, { [name]: value });
    }),
]);

const machinesSchema: z.ZodType<Machine[]> = z
  .array(z.object({ id: brokerIdSchema, rack: rackSchema, port: z.int(), serving: z.boolean() }))
  .min(1);

const definitionSchema: z.ZodType<ClusterDefinition> = z.object({
  clusterId: uuid,
  combined: z.boolean(),
  basePort: z.int(),
  brokerCount: z.int().min(1).max(MAX_BROKERS),
  settings: z.record(z.string(), z.string()),
});

export function checkMetadata(path: string): void {
  checkDatabase(path, METADATA_MIGRATIONS);
  const store = new MetadataStore(path);
  try {
    resolveSettings('broker', BROKER_SETTINGS, definitionSchema.parse(store.definition()).settings);
    machinesSchema.parse(store.machines());
    z.array(metadataRecordSchema).parse(store.load().records);
  } finally {
    store.close();
  }
}
