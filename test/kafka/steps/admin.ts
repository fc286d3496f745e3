import { AlterPartitionReassignments } from '../../../src/main/protocol/messages/alter-partition-reassignments.ts';
import { DescribeConfigs } from '../../../src/main/protocol/messages/describe-configs.ts';
import { ElectLeaders } from '../../../src/main/protocol/messages/elect-leaders.ts';
import { IncrementalAlterConfigs } from '../../../src/main/protocol/messages/incremental-alter-configs.ts';
import { ListPartitionReassignments } from '../../../src/main/protocol/messages/list-partition-reassignments.ts';
import { Metadata } from '../../../src/main/protocol/messages/metadata.ts';
import type { Stage } from '../support/stage.ts';
import { settle } from './cluster.ts';
import { Topic } from './topic.ts';

export const PREFERRED = 0;
export const UNCLEAN = 1;
const Operation = { SET: 0, DELETE: 1, APPEND: 2, SUBTRACT: 3 };

export const topicResource = ({ name }: Topic) => ({ resourceType: 2, resourceName: name });
/** Without an id, the default for every broker. */
export const brokerResource = (id: number | string = '') => ({ resourceType: 4, resourceName: String(id) });

export async function describeConfigs(
  stage: Stage,
  resource,
  configurationKeys: string[] | null,
  fields = {},
) {
  const request = { resources: [{ ...resource, configurationKeys }], ...fields };
  return (await stage.call(stage.liveBrokers[0], DescribeConfigs, request)).results[0];
}

/** The settings that the resource itself sets, as `name=value`. */
export async function overridesOf(stage: Stage, resource): Promise<string[]> {
  await settle(stage);
  const ownSource = resource.resourceType === 2 ? 1 : resource.resourceName ? 2 : 3;
  const { configs } = await describeConfigs(stage, resource, null);
  const own = configs.filter(({ configSource }) => configSource === ownSource);
  return own.map(({ name, value }) => `${name}=${value}`).sort();
}

export async function alterConfigs(
  stage: Stage,
  resource,
  changes: [string, string, string?][],
  fields = {},
) {
  const configs = changes.map(([operation, name, value = null]) => ({
    name,
    configOperation: Operation[operation] ?? 9,
    value,
  }));
  const request = { resources: [{ ...resource, configs }], validateOnly: false, ...fields };
  return (await stage.call(stage.liveBrokers[0], IncrementalAlterConfigs, request)).responses[0];
}

/** Resolves once the brokers act on the setting. */
export async function setConfig(stage: Stage, topic: Topic, name: string, value: string): Promise<void> {
  await alterConfigs(stage, topicResource(topic), [['SET', name, value]]);
  await overridesOf(stage, topicResource(topic));
  await settle(stage);
}

export function elect(stage: Stage, electionType: number, topic: Topic, partitions = [0]) {
  const request = { electionType, topicPartitions: [{ topic: topic.name, partitions }], timeoutMs: 30_000 };
  return stage.call(stage.liveBrokers[0], ElectLeaders, request);
}

/** Null cancels. */
export function reassign(
  stage: Stage,
  topic: Topic,
  replicas: number[] | null,
  { partition = 0, ...fields } = {},
) {
  const topics = [{ name: topic.name, partitions: [{ partitionIndex: partition, replicas }] }];
  return stage.call(stage.liveBrokers[0], AlterPartitionReassignments, {
    timeoutMs: 30_000,
    topics,
    ...fields,
  });
}

export function reassignmentsOf(stage: Stage, topic: Topic | null) {
  const topics = topic && [{ name: topic.name, partitionIndexes: [0] }];
  return stage.call(stage.liveBrokers[0], ListPartitionReassignments, { timeoutMs: 30_000, topics });
}

/** Makes a member of the ISR lead partition 0, by putting it first and holding a preferred election. */
export async function moveLeader(stage: Stage, topic: Topic, brokerId: number) {
  const { replicaNodes } = await topic.untilState(({ isrNodes }) => isrNodes.includes(brokerId));
  await reassign(stage, topic, [brokerId, ...replicaNodes.filter((id) => id !== brokerId)]);
  await elect(stage, PREFERRED, topic);
  return topic.untilLedBy(brokerId);
}

export function metadata(
  stage: Stage,
  topics: object[] | null,
  { broker = stage.liveBrokers[0], ...fields } = {},
) {
  return stage.call(broker, Metadata, { topics, allowAutoTopicCreation: false, ...fields });
}
