import type { Omission } from '../../../shared/mirror/omissions.ts';
import type { Overrides } from '../../../shared/settings/setting.ts';
import type { Task } from '../../runtime/task.ts';
import type { ClusterMetadata } from '../admin/calls.ts';
import type { ConfigChanges } from '../admin/configs.ts';
import type { NewTopic } from '../admin/topics.ts';
import { ClientError, hasCode } from '../errors.ts';
import { attempt, type Side } from './side.ts';

/** These decide which records a topic keeps, so they go along even where the source's brokers set them. */
const KEEPING = /^(cleanup\.policy|retention\.(ms|bytes)|max\.message\.bytes)$/;
/** Those of them that drop a record without a word. */
const DELETING = /^(cleanup\.policy|retention\.(ms|bytes))$/;
/** These speak of one cluster's brokers or storage. */
export const CLUSTER_BOUND = /^(lab|remote|local|confluent)\.|\.throttled\.replicas$/;
/** These would replace or refuse the records' own timestamps. */
export const TIMESTAMPS = /^message\.timestamp\./;
export const KEEP_TIMESTAMPS = { 'message.timestamp.type': 'CreateTime' };

export interface Topic {
  readonly name: string;
  readonly topicId: string;
  readonly partitionCount: number;
  readonly replicationFactor: number;
  /** The partitions that have a leader. */
  readonly led: readonly number[];
}

/** By name, without those that Kafka or a mirror keeps for itself. */
export function usersTopics({ topics }: ClusterMetadata): Map<string, Topic> {
  const found = new Map<string, Topic>();
  for (const { name, topicId, isInternal, partitions } of topics)
    if (name && partitions[0] && !isInternal && !isHousekeeping(name)) {
      const replicationFactor = partitions[0].replicaNodes.length;
      const led = partitions.flatMap(({ partitionIndex, leaderId }) => (leaderId < 0 ? [] : partitionIndex));
      found.set(name, { name, topicId, partitionCount: partitions.length, replicationFactor, led });
    }
  return found;
}

const isHousekeeping = (name: string): boolean =>
  /^__|^(mm2|brokerlab-mirror).*\.internal$|\.checkpoints\.internal$/.test(name);

export const only = (settings: Overrides, isKept: (name: string) => boolean): Overrides =>
  Object.fromEntries(Object.entries(settings).filter(([name]) => isKept(name)));

/** What a topic sets for itself, and what it inherits that another cluster's defaults must not replace. */
export function* settingsOf({ admin }: Side, name: string): Task<Overrides> {
  const entries = yield* admin.describeConfigs({ type: 'topic', name });
  return Object.fromEntries(
    entries.flatMap(({ name, value, source }) => {
      const isSet = source === 'DYNAMIC_TOPIC_CONFIG' || (source !== 'DEFAULT_CONFIG' && KEEPING.test(name));
      return isSet && value !== null ? [[name, value]] : [];
    }),
  );
}

/**
 * For a new topic, whose cluster may have other defaults. Kafka also reports a retention that comes from
 * log.retention.hours as a default.
 */
export function* keepingOf({ admin }: Side, name: string): Task<Overrides> {
  const entries = yield* admin.describeConfigs({ type: 'topic', name });
  return Object.fromEntries(
    entries.flatMap(({ name, value }) => (DELETING.test(name) && value !== null ? [[name, value]] : [])),
  );
}

const isBadSetting = (error: unknown): boolean =>
  hasCode(error, 'INVALID_CONFIG', 'POLICY_VIOLATION', 'INVALID_REQUEST');

/** Creates it with the settings that the target takes, and returns the others. */
export function* createTopic(target: Side, topic: NewTopic): Task<Omission[]> {
  const refusal = yield* attempt(target.admin.createTopics([topic]));
  if (!refusal) return [];
  if (!isBadSetting(refusal)) throw refusal;
  yield* target.admin.createTopics([{ ...topic, configs: {} }]);
  return yield* configure(target, topic.name, topic.configs ?? {});
}

/** Returns the settings that the target refused. */
export function* configure({ admin }: Side, name: string, changes: ConfigChanges): Task<Omission[]> {
  const refused: Omission[] = [];
  for (const [setting, value] of Object.entries(changes)) {
    const outcome = yield* attempt(admin.alterConfigs({ type: 'topic', name }, { [setting]: value }));
    if (isBadSetting(outcome)) refused.push({ reason: 'setting', subject: name, detail: setting });
    else if (outcome instanceof ClientError) throw outcome;
  }
  return refused;
}
