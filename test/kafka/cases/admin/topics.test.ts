import { CreatePartitions } from '../../../../src/main/protocol/messages/create-partitions.ts';
import { CreateTopics } from '../../../../src/main/protocol/messages/create-topics.ts';
import { DeleteTopics } from '../../../../src/main/protocol/messages/delete-topics.ts';
import { INT_MAX } from '../../../../src/shared/settings/setting.ts';
import { describeTopics, settle } from '../../steps/cluster.ts';
import {
  assigned,
  configList,
  creatable,
  createTopic,
  missingTopic,
  Topic,
  UNKNOWN_TOPIC_ID,
} from '../../steps/topic.ts';
import { BROKER_IDS } from '../../support/apache-kafka.ts';
import { referee } from '../../support/referee.ts';
import type { Stage } from '../../support/stage.ts';

const agree = referee();

/** Of the settings in the answer, only those that the request gave. */
async function create(stage: Stage, topics: object[], fields = {}) {
  const response = await stage.call(1, CreateTopics, { topics, timeoutMs: 30_000, ...fields });
  const own = (configs) => configs?.filter(({ configSource }) => configSource === 1) ?? null;
  return { topics: response.topics.map((topic) => ({ ...topic, configs: own(topic.configs) })) };
}

async function replicasOf(stage: Stage, name: string) {
  await settle(stage);
  const [{ partitions }] = await describeTopics(stage, 0, [name]);
  return partitions
    .toSorted((a, b) => a.partitionIndex - b.partitionIndex)
    .map(({ replicaNodes }) => replicaNodes);
}

const remove = (stage: Stage, topics: object[]) =>
  stage.call(1, DeleteTopics, { topics, topicNames: topics.map(({ name }) => name), timeoutMs: 30_000 });

function grow(stage: Stage, { name }: Topic, count: number, { replicas = null, validateOnly = false } = {}) {
  const assignments = replicas && replicas.map((brokerIds) => ({ brokerIds }));
  return stage.call(1, CreatePartitions, {
    topics: [{ name, count, assignments }],
    timeoutMs: 30_000,
    validateOnly,
  });
}

agree.inEveryVersionOf([CreateTopics], 'any broker creates a topic, once', async (stage) => {
  const configs = configList({ 'retention.ms': 5000 });
  const topic = () => creatable(stage, 'orders', { numPartitions: 2, replicationFactor: 2, configs });
  stage.see('first', await create(stage, [topic()]), 'NONE');
  stage.see('again', await create(stage, [topic()]), 'TOPIC_ALREADY_EXISTS');
  stage.see('with defaults', await create(stage, [creatable(stage, 'plain')]), 'NONE');
});

agree('validateOnly creates nothing', async (stage) => {
  const topic = creatable(stage, 'orders');
  stage.see('answer', await create(stage, [topic], { validateOnly: true }), 'NONE');
  stage.see('replicas', await replicasOf(stage, topic.name), []);
});

agree('partition and replica counts must be possible', async (stage) => {
  const attempt = (fields) => create(stage, [creatable(stage, 'orders', fields)]);
  for (const count of [0, -2]) {
    stage.see(`${count} partitions`, await attempt({ numPartitions: count }), 'INVALID_PARTITIONS');
    stage.see(`${count} replicas`, await attempt({ replicationFactor: count }), 'INVALID_REPLICATION_FACTOR');
  }
  stage.see(
    'more replicas than brokers',
    await attempt({ replicationFactor: 4 }),
    'INVALID_REPLICATION_FACTOR',
  );
  stage.see('two billion partitions', await attempt({ numPartitions: INT_MAX }), 'POLICY_VIOLATION');
});

agree('a topic name is short, plain and not a path', async (stage) => {
  const named = (name: string) =>
    create(stage, [{ ...creatable(stage, 'unused'), name }], { validateOnly: true });
  for (const name of ['', '.', '..', 'a/b', 'two words', '订单', 'x'.repeat(250)]) {
    stage.see(`"${name.slice(0, 10)}"`, await named(name), 'INVALID_TOPIC_EXCEPTION');
  }
  stage.see('249 characters', await named('x'.repeat(249)), 'NONE');
  stage.see('the metadata log', await named('__cluster_metadata'), 'INVALID_REQUEST');
});

agree('dots and underscores collide, and letter cases do not', async (stage) => {
  await createTopic(stage, { name: 'a.b' });
  stage.see('underscore', await create(stage, [creatable(stage, 'a_b')]), 'INVALID_TOPIC_EXCEPTION');
  stage.see('capitals', await create(stage, [creatable(stage, 'A.B')]), 'NONE');
});

agree('each topic of a request has its own outcome, and may be named once', async (stage) => {
  const topics = ['good', 'twice', 'twice'].map((name) => creatable(stage, name));
  const response = await create(stage, [...topics, creatable(stage, 'bad', { numPartitions: 0 })]);
  stage.see('outcomes', response, 'INVALID_PARTITIONS INVALID_REQUEST');
});

agree('a manual assignment must be whole and consistent', async (stage) => {
  const attempt = (fields) => create(stage, [creatable(stage, 'orders', fields)]);
  const refused = 'INVALID_REPLICA_ASSIGNMENT';
  const numbered = (...indexes: number[]) => ({
    assignments: indexes.map((partitionIndex) => ({ partitionIndex, brokerIds: [0] })),
  });
  stage.see('unknown broker', await attempt(assigned([0, 7])), refused);
  stage.see('a broker twice', await attempt(assigned([1, 1])), refused);
  stage.see('no replicas', await attempt(assigned([])), refused);
  stage.see('uneven', await attempt(assigned([0, 1], [2])), refused);
  stage.see('a partition twice', await attempt(numbered(0, 0)), refused);
  stage.see('a gap', await attempt(numbered(0, 2)), refused);
  stage.see(
    'with a partition count',
    await attempt({ ...assigned([0]), numPartitions: 1 }),
    'INVALID_REQUEST',
  );
  stage.see(
    'with a replica count',
    await attempt({ ...assigned([0]), replicationFactor: 1 }),
    'INVALID_REQUEST',
  );
});

agree("a new topic's settings are checked", async (stage) => {
  const attempt = (configs) => create(stage, [creatable(stage, 'orders', { configs: configList(configs) })]);
  stage.see('unknown name', await attempt({ 'retention.days': 1 }), 'INVALID_CONFIG');
  stage.see('null', await attempt({ 'retention.ms': null }), 'INVALID_CONFIG');
  stage.see('not a number', await attempt({ 'retention.ms': 'long' }), 'INVALID_CONFIG');
  const ofStreams = {
    'cleanup.policy': 'compact,delete',
    'message.timestamp.type': 'CreateTime',
    'retention.ms': -1,
    'segment.bytes': 52_428_800,
  };
  stage.see('what Kafka Streams sets', await attempt(ofStreams), 'NONE');
});

agree("leaders go round the brokers, and a partition's replicas lie in different racks", async (stage) => {
  const topic = creatable(stage, 'orders', { numPartitions: 6, replicationFactor: 2 });
  await create(stage, [topic]);
  const replicas = await replicasOf(stage, topic.name);
  const perBroker = (ids: number[]) => BROKER_IDS.map((id) => ids.filter((each) => each === id).length);
  stage.see('leaders', perBroker(replicas.map(([leader]) => leader)), [2, 2, 2]);
  stage.see(
    'racks of each',
    replicas.map((ids) => new Set(ids).size),
    [2, 2, 2, 2, 2, 2],
  );
});

agree.inEveryVersionOf([DeleteTopics], 'a deleted topic is gone at once', async (stage) => {
  const topic = await createTopic(stage);
  stage.see('first', await remove(stage, [{ name: topic.name }]), 'NONE');
  stage.see('again', await remove(stage, [{ name: topic.name }]), 'UNKNOWN_TOPIC_OR_PARTITION');
  await settle(stage);
  stage.see('write', await topic.produce(['a']), 'UNKNOWN_TOPIC_OR_PARTITION');
});

agree('a topic is deleted by name or by id, and named once', async (stage) => {
  const { name, id: topicId } = await createTopic(stage);
  stage.see('both', await remove(stage, [{ name, topicId }]), 'INVALID_REQUEST');
  stage.see('neither', await remove(stage, [{}]), 'INVALID_REQUEST');
  stage.see('twice', await remove(stage, [{ name }, { name }]), 'INVALID_REQUEST');
  stage.see('unknown id', await remove(stage, [{ topicId: UNKNOWN_TOPIC_ID }]), 'UNKNOWN_TOPIC_ID');
  stage.see('by id', await remove(stage, [{ topicId }]), {
    responses: [{ name: 'orders', errorCode: 'NONE' }],
  });
});

agree('a topic made again under its old name is new and empty', async (stage) => {
  const old = await createTopic(stage);
  await old.fill(['a']);
  await remove(stage, [{ name: old.name }]);
  await settle(stage);
  const fresh = await createTopic(stage);
  stage.see('the same id', fresh.id === old.id, false);
  stage.see('first write', await fresh.produce(['b']), { baseOffset: 0 });
  stage.see('fetch by the old id', await old.fetch(), 'UNKNOWN_TOPIC_ID');
});

agree.inEveryVersionOf([CreatePartitions], 'the partition count only grows', async (stage) => {
  const topic = await createTopic(stage, {
    replicas: [
      [0, 1],
      [1, 2],
    ],
  });
  stage.see('fewer', await grow(stage, topic, 1), 'INVALID_PARTITIONS');
  stage.see('the same', await grow(stage, topic, 2), 'INVALID_PARTITIONS');
  stage.see('only validated', await grow(stage, topic, 9, { validateOnly: true }), 'NONE');
  stage.see('more', await grow(stage, topic, 4), 'NONE');
  stage.see(
    'replicas',
    (await replicasOf(stage, topic.name)).map(({ length }) => length),
    [2, 2, 2, 2],
  );
  stage.see('unknown topic', await grow(stage, missingTopic(stage), 4), 'UNKNOWN_TOPIC_OR_PARTITION');
});

agree('new partitions can be placed by hand, like the old', async (stage) => {
  const topic = await createTopic(stage, { replicas: [[0, 1]] });
  const refused = 'INVALID_REPLICA_ASSIGNMENT';
  stage.see('too few', await grow(stage, topic, 3, { replicas: [[1, 2]] }), refused);
  stage.see('another replica count', await grow(stage, topic, 2, { replicas: [[1]] }), refused);
  stage.see('unknown broker', await grow(stage, topic, 2, { replicas: [[1, 7]] }), refused);
  stage.see('placed', await grow(stage, topic, 2, { replicas: [[2, 1]] }), 'NONE');
  stage.see('replicas', await replicasOf(stage, topic.name), [
    [0, 1],
    [2, 1],
  ]);
});
