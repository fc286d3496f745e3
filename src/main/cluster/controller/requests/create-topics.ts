import type { Overrides } from '../../../../shared/settings/setting.ts';
import type { RequestOf } from '../../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { CreateTopics } from '../../../protocol/messages/create-topics.ts';
import { describeTopicSettings } from '../../metadata/config-entries.ts';
import { topicNameProblem } from '../../metadata/topic-name.ts';
import { attempt, distinct, handler, repeatsIn } from '../../requests/handler.ts';
import type { Change } from '../change.ts';
import { checkOverrides, setOverrides } from '../configs.ts';
import type { Controller } from '../controller.ts';
import {
  checkNewAssignments,
  checkPartitionTotal,
  placeNewPartitions,
  type Assignments,
} from './new-partitions.ts';

type NewTopic = RequestOf<typeof CreateTopics>['topics'][number];

const DEFAULT = -1;

export const createTopics = handler(
  CreateTopics,
  function* (controller: Controller, { topics, validateOnly }) {
    const defaultCount = controller.settings.broker['num.partitions'];
    checkPartitionTotal(
      topics.map(
        ({ assignments, numPartitions }) =>
          assignments.length || (numPartitions === DEFAULT ? defaultCount : numPartitions),
      ),
    );

    return controller.commit((change) => ({
      topics: distinct(topics, ({ name }) => name).map(([topic, repeated]) => ({
        name: topic.name,
        ...attempt(() => {
          if (repeated) throw new KafkaError(ErrorCode.INVALID_REQUEST, 'Duplicate topic name.');
          checkName(controller, topic.name);
          const overrides = overridesOf(controller, topic);
          const assignments =
            topic.assignments.length > 0
              ? chosenReplicas(controller, change, topic)
              : placedReplicas(controller, topic);
          const topicId = controller.random.uuid();
          if (!validateOnly) {
            change.records.push({ type: 'topic', topicId, name: topic.name });
            change.events.push({ type: 'topic-created', topic: topic.name, topicId });
            setOverrides(controller, change, { kind: 'topic', name: topic.name }, overrides);
            assignments.forEach((replicas, partition) =>
              change.addPartition({ id: topicId, name: topic.name }, partition, replicas),
            );
          }
          return {
            topicId,
            numPartitions: assignments.length,
            replicationFactor: assignments[0]?.length,
            configs: describeTopicSettings(controller.settings, overrides),
          };
        }),
      })),
    }));
  },
);

function checkName({ image }: Controller, name: string): void {
  const problem = topicNameProblem(name);
  if (problem) throw new KafkaError(ErrorCode.INVALID_TOPIC_EXCEPTION, problem);
  if (name === '__cluster_metadata') {
    throw new KafkaError(
      ErrorCode.INVALID_REQUEST,
      'Creation of internal topic __cluster_metadata is prohibited.',
    );
  }
  if (image.topics.has(name))
    throw new KafkaError(ErrorCode.TOPIC_ALREADY_EXISTS, `Topic '${name}' already exists.`);
  // Kafka's metric names treat the two characters as one.
  const folded = (text: string): string => text.replaceAll('.', '_');
  const twin =
    /[._]/.test(name) &&
    image.topics.keys().find((other) => other.length === name.length && folded(other) === folded(name));
  if (twin)
    throw new KafkaError(
      ErrorCode.INVALID_TOPIC_EXCEPTION,
      `Topic '${name}' collides with existing topic: ${twin}`,
    );
}

function overridesOf(controller: Controller, { name, configs }: NewTopic): Overrides {
  const nulls = configs.filter(({ value }) => value === null).map((config) => config.name);
  if (nulls.length > 0)
    throw new KafkaError(
      ErrorCode.INVALID_CONFIG,
      `Null value not supported for topic configs: ${String(nulls)}`,
    );
  const overrides = Object.fromEntries(configs.map((config) => [config.name, config.value ?? '']));
  checkOverrides(controller, { kind: 'topic', name }, overrides);
  return overrides;
}

function chosenReplicas(controller: Controller, change: Change, topic: NewTopic): Assignments {
  for (const field of ['replicationFactor', 'numPartitions'] as const) {
    if (topic[field] === DEFAULT) continue;
    const words = field === 'numPartitions' ? field : 'replication factor';
    throw new KafkaError(
      ErrorCode.INVALID_REQUEST,
      `A manual partition assignment was specified, but ${words} was not set to -1.`,
    );
  }
  const [repeated] = repeatsIn(topic.assignments.map(({ partitionIndex }) => partitionIndex));
  if (repeated !== undefined) {
    throw new KafkaError(
      ErrorCode.INVALID_REPLICA_ASSIGNMENT,
      `Found multiple manual partition assignments for partition ${repeated}`,
    );
  }
  const sorted = topic.assignments.toSorted((a, b) => a.partitionIndex - b.partitionIndex);
  const assignments = sorted.map(({ brokerIds }) => brokerIds);
  checkNewAssignments(controller, change, assignments, {
    firstPartition: 0,
    replicationFactor: assignments[0]?.length,
  });
  if (sorted.some(({ partitionIndex }, index) => partitionIndex !== index)) {
    throw new KafkaError(
      ErrorCode.INVALID_REPLICA_ASSIGNMENT,
      'partitions should be a consecutive 0-based integer sequence',
    );
  }
  return assignments;
}

function placedReplicas(controller: Controller, { numPartitions, replicationFactor }: NewTopic): Assignments {
  const defaults = controller.settings.broker;
  if (replicationFactor < 1 && replicationFactor !== DEFAULT) {
    throw new KafkaError(
      ErrorCode.INVALID_REPLICATION_FACTOR,
      'Replication factor must be larger than 0, or -1 to use the default value.',
    );
  }
  if (numPartitions < 1 && numPartitions !== DEFAULT) {
    throw new KafkaError(
      ErrorCode.INVALID_PARTITIONS,
      'Number of partitions was set to an invalid non-positive value.',
    );
  }
  return placeNewPartitions(
    controller,
    numPartitions === DEFAULT ? defaults['num.partitions'] : numPartitions,
    replicationFactor === DEFAULT ? defaults['default.replication.factor'] : replicationFactor,
  );
}
