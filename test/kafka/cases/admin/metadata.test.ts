import { ErrorCode } from '../../../../src/main/protocol/errors.ts';
import { ApiVersions } from '../../../../src/main/protocol/messages/api-versions.ts';
import { DescribeCluster } from '../../../../src/main/protocol/messages/describe-cluster.ts';
import { DescribeLogDirs } from '../../../../src/main/protocol/messages/describe-log-dirs.ts';
import { DescribeTopicPartitions } from '../../../../src/main/protocol/messages/describe-topic-partitions.ts';
import { SERVED_APIS } from '../../../../src/main/cluster/requests/index.ts';
import { Metadata } from '../../../../src/main/protocol/messages/metadata.ts';
import { metadata, overridesOf, topicResource } from '../../steps/admin.ts';
import { describeTopics } from '../../steps/cluster.ts';
import { findGroup } from '../../steps/group.ts';
import { transactionalProducer } from '../../steps/producer.ts';
import { batchOf } from '../../steps/records.ts';
import { createTopic, Topic, UNKNOWN_TOPIC_ID } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';

const agree = referee();

agree.inEveryVersionOf([ApiVersions], 'Brokerlab advertises no version that Kafka lacks', async (stage) => {
  const software = { clientSoftwareName: 'referee', clientSoftwareVersion: '1.0' };
  const { errorCode, apiKeys } = await stage.call(0, ApiVersions, software);
  const ranges = SERVED_APIS.map(({ name, key, maxVersion }) => {
    const offered = apiKeys.find(({ apiKey }) => apiKey === key);
    return { name, minVersion: offered?.minVersion, reachesOurs: offered?.maxVersion >= maxVersion };
  });
  const pins = SERVED_APIS.map((api) => ({ minVersion: api.advertisedMinVersion, reachesOurs: true }));
  stage.see('outcome', { errorCode }, 'NONE');
  stage.see('ranges', ranges, pins);
});

agree("a client's software name must be well formed", async (stage) => {
  const request = { clientSoftwareName: 'two words', clientSoftwareVersion: '1.0' };
  stage.see('answer', await stage.call(0, ApiVersions, request), 'INVALID_REQUEST');
});

agree.inEveryVersionOf([Metadata], 'Metadata lists brokers, leaders and replicas', async (stage) => {
  const topic = await createTopic(stage, {
    replicas: [
      [2, 0],
      [1, 2],
    ],
  });
  const response = await metadata(stage, [{ name: topic.name }]);
  const partitions = [{ leaderId: 2, replicaNodes: [2, 0] }, { leaderId: 1 }];
  stage.see('one topic', response, { brokers: [{}, {}, {}], topics: [{ partitions }] });
  const listsIt = async (topics) =>
    (await metadata(stage, topics)).topics.some(({ name }) => name === topic.name);
  const isVersionZero = stage.version(Metadata) === 0;
  stage.see('an empty list means all', await listsIt([]), isVersionZero);
  if (!isVersionZero) stage.see('null means all', await listsIt(null), true);
});

agree('Metadata tells a missing topic from an impossible name', async (stage) => {
  const topicNamed = async (name: string) => (await metadata(stage, [{ name }])).topics;
  stage.see('missing', await topicNamed(stage.name('missing')), 'UNKNOWN_TOPIC_OR_PARTITION');
  for (const name of ['two words', '', '..'])
    stage.see(`"${name}"`, await topicNamed(name), 'INVALID_TOPIC_EXCEPTION');
});

agree('Metadata lists a topic once, however often it is named', async (stage) => {
  const { name } = await createTopic(stage);
  stage.see('topics', (await metadata(stage, [{ name }, { name }])).topics, [{}]);
});

agree('Metadata finds topics by id', async (stage) => {
  const topic = await createTopic(stage);
  const withId = async (topicId: string) => (await metadata(stage, [{ name: null, topicId }])).topics;
  stage.see('known', await withId(topic.id), [{ name: 'orders' }]);
  stage.see('unknown', await withId(UNKNOWN_TOPIC_ID), [{ errorCode: 'UNKNOWN_TOPIC_ID', name: null }]);
});

agree('asking for a topic creates it, though the first answer is that it is unknown', async (stage) => {
  const name = stage.name('wanted');
  stage.topicNames.add(name);
  const ask = async () => (await metadata(stage, [{ name }], { allowAutoTopicCreation: true })).topics[0];
  stage.see('first answer', await ask(), 'UNKNOWN_TOPIC_OR_PARTITION');
  const { partitions } = await stage.until(ask, ({ errorCode }) => errorCode === ErrorCode.NONE);
  stage.see(
    'replicas',
    partitions.map(({ replicaNodes }) => replicaNodes.length),
    [3],
  );
  const impossible = await metadata(stage, [{ name: 'two words' }], { allowAutoTopicCreation: true });
  stage.see('impossible name', impossible.topics, 'INVALID_TOPIC_EXCEPTION');
});

agree('with no authorizer, every operation is allowed', async (stage) => {
  const { name } = await createTopic(stage);
  const asked = {
    topics: [{ name }],
    includeClusterAuthorizedOperations: true,
    includeTopicAuthorizedOperations: true,
  };
  stage.see('Metadata', await stage.call(0, Metadata, asked, { version: 10 }), 'NONE');
  stage.see(
    'DescribeCluster',
    await stage.call(0, DescribeCluster, { includeClusterAuthorizedOperations: true }),
  );
});

agree('the internal topics are marked, compacted and replicated', async (stage) => {
  await findGroup(stage);
  await transactionalProducer(stage);
  for (const name of ['__consumer_offsets', '__transaction_state']) {
    const [{ isInternal, partitions }] = (await metadata(stage, [{ name }])).topics;
    const replicaCounts = partitions.map(({ replicaNodes }) => replicaNodes.length);
    stage.see(name, { isInternal, replicaCounts }, { isInternal: true });
    stage.see(`settings of ${name}`, await overridesOf(stage, topicResource(new Topic(stage, name))));
  }
});

agree.inEveryVersionOf(
  [DescribeCluster],
  'DescribeCluster lists the brokers with their racks',
  async (stage) => {
    const describe = (fields) =>
      stage.call(1, DescribeCluster, { includeClusterAuthorizedOperations: false, ...fields });
    stage.see('brokers', await describe({}), { brokers: [{ rack: 'a' }, { rack: 'b' }, { rack: 'c' }] });
    stage.see('controllers', await describe({ endpointType: 2 }));
    stage.see('unknown kind of endpoint', await describe({ endpointType: 9 }));
  },
);

agree.inEveryVersionOf([DescribeTopicPartitions], 'topic descriptions come in pages', async (stage) => {
  const a = await createTopic(stage, { name: 'a', replicas: [[0], [1], [2]] });
  const b = await createTopic(stage, { name: 'b' });
  const page = (responsePartitionLimit: number, cursor = null) =>
    stage.call(0, DescribeTopicPartitions, {
      topics: [{ name: b.name }, { name: a.name }],
      responsePartitionLimit,
      cursor,
    });
  const first = await page(2);
  stage.see('first page', first, { nextCursor: { topicName: 'a', partitionIndex: 2 } });
  stage.see('ending with a topic', await page(1, first.nextCursor), {
    nextCursor: { topicName: 'b', partitionIndex: 0 },
  });
  stage.see('last page', await page(2, first.nextCursor), { nextCursor: null });
  stage.see(
    'cursor on another topic',
    await page(2, { topicName: 'other', partitionIndex: 0 }),
    'INVALID_REQUEST',
  );
  stage.see('negative cursor', await page(2, { topicName: a.name, partitionIndex: -1 }), 'INVALID_REQUEST');
});

agree('a topic description tells a missing topic from an impossible name', async (stage) => {
  stage.see('missing', await describeTopics(stage, 0, [stage.name('missing')]), 'UNKNOWN_TOPIC_OR_PARTITION');
  stage.see('impossible', await describeTopics(stage, 0, ['two words']), 'INVALID_TOPIC_EXCEPTION');
  const topic = await createTopic(stage);
  const all = await describeTopics(stage, 0, []);
  stage.see(
    'no names means all',
    all.some(({ name }) => name === topic.name),
    true,
  );
});

agree.inEveryVersionOf([DescribeLogDirs], "a broker reports its replicas' sizes", async (stage) => {
  const topic = await createTopic(stage, {
    replicas: [
      [0, 1],
      [1, 2],
      [2, 0],
    ],
  });
  await topic.fill(['a', 'b']);
  const describe = async (topics) => {
    const { errorCode, results } = await stage.call(0, DescribeLogDirs, { topics });
    const folders = results.map(({ logDir, totalBytes, usableBytes, topics: found, ...folder }) => ({
      ...folder,
      topics: found.filter(({ name }) => topics || name === topic.name),
    }));
    return { errorCode, folders };
  };
  const partitions = [{ partitionSize: 2 * batchOf(['a']).length }, { partitionIndex: 2, partitionSize: 0 }];
  stage.see('all', await describe(null), { folders: [{ topics: [{ partitions }] }] });
  stage.see('some', await describe([{ topic: topic.name, partitions: [1, 2, 3] }]));
  stage.see('missing topic', await describe([{ topic: stage.name('missing'), partitions: [0] }]));
});
