import type { Overrides } from '../../../../shared/settings/setting.ts';
import type { RequestOf } from '../../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { CreateTopics } from '../../../protocol/messages/create-topics.ts';
import { describeTopicSettings } from '../../metadata/config-entries.ts';
import { topicNameProblem } from '../../metadata/topic-name.ts';
import { attempt, distinct, handler, invalidRequest, repeatsIn } from '../../requests/handler.ts';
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

/** Kafka's metric names treat the two characters as one. */
const folded = (name: string): string => name.replaceAll('.', '_');

export const createTopics = handler(CreateTopics, function* (controller: Controller, request) {
  const { topics, validateOnly } = request;
  checkPartitionTotal(topics.map((topic) => topic.assignments.length || partitionCount(controller, topic)));
  const taken = new Map(controller.image.topics.keys().map((name) => [folded(name), name]));

  return controller.commit((change) => ({
    topics: distinct(topics, ({ name }) => name).map(([topic, repeated]) => ({
      name: topic.name,
      ...attempt(() => {
        if (repeated) throw invalidRequest('Duplicate topic name.');
        checkName(controller, topic.name, taken.get(folded(topic.name)));
        return create(controller, change, topic, validateOnly);
      }),
    })),
  }));
});

function create(controller: Controller, change: Change, topic: NewTopic, validateOnly: boolean) {
  const { name } = topic;
  const overrides = overridesOf(controller, topic);
  const isChosen = topic.assignments.length > 0;
  const assignments = isChosen
    ? chosenReplicas(controller, change, topic)
    : placedReplicas(controller, topic);
  const topicId = controller.random.uuid();
  if (!validateOnly) {
    change.records.push({ type: 'topic', topicId, name });
    change.events.push({ type: 'topic-created', topic: name, topicId });
    setOverrides(controller, change, { kind: 'topic', name }, overrides);
    assignments.forEach((replicas, index) => change.addPartition({ id: topicId, name }, index, replicas));
  }
  return {
    topicId,
    numPartitions: assignments.length,
    replicationFactor: assignments[0]?.length,
    configs: describeTopicSettings(controller.settings, overrides),
  };
}

const partitionCount = ({ settings }: Controller, { numPartitions }: NewTopic): number =>
  numPartitions === DEFAULT ? settings.broker['num.partitions'] : numPartitions;

/** `twin` is the existing topic whose name folds to the same, if there is one. */
function checkName({ image }: Controller, name: string, twin: string | undefined): void {
  const invalid = (message: string): KafkaError => new KafkaError(ErrorCode.INVALID_TOPIC_EXCEPTION, message);
  const problem = topicNameProblem(name);
  if (problem) throw invalid(problem);
  if (name === '__cluster_metadata')
    throw invalidRequest(`Creation of internal topic ${name} is prohibited.`);
  if (image.topics.has(name))
    throw new KafkaError(ErrorCode.TOPIC_ALREADY_EXISTS, `Topic '${name}' already exists.`);
  if (twin) throw invalid(`Topic '${name}' collides with existing topic: ${twin}`);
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
    throw invalidRequest(`A manual partition assignment was specified, but ${words} was not set to -1.`);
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

function placedReplicas(controller: Controller, topic: NewTopic): Assignments {
  const { numPartitions, replicationFactor } = topic;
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
  const defaultFactor = controller.settings.broker['default.replication.factor'];
  const factor = replicationFactor === DEFAULT ? defaultFactor : replicationFactor;
  return placeNewPartitions(controller, partitionCount(controller, topic), factor);
}
