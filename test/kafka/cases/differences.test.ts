import { ApiVersions } from '../../../src/main/protocol/messages/api-versions.ts';
import { DescribeLogDirs } from '../../../src/main/protocol/messages/describe-log-dirs.ts';
import { Fetch } from '../../../src/main/protocol/messages/fetch.ts';
import { BatchBuilder } from '../../../src/main/protocol/records/builder.ts';
import { alterConfigs, describeConfigs, topicResource } from '../steps/admin.ts';
import { settle } from '../steps/cluster.ts';
import { ConsumerMember } from '../steps/consumer-member.ts';
import { findGroup } from '../steps/group.ts';
import { batchOf } from '../steps/records.ts';
import { createTopic } from '../steps/topic.ts';
import { referee } from '../support/referee.ts';

const agree = referee();

agree('Brokerlab declines fetch sessions', async (stage) => {
  const topic = await createTopic(stage);
  const request = () => ({ maxWaitMs: 0, minBytes: 1, topics: [topic.wanted({})] });
  const { sessionId } = await stage.call(0, Fetch, { ...request(), sessionEpoch: 0 });
  stage.seeDifference('a session was opened', sessionId !== 0, { kafka: true, brokerlab: false });
  const unknown = await stage.call(0, Fetch, { ...request(), sessionId: 12_345, sessionEpoch: 1 });
  stage.see('unknown session', unknown, 'FETCH_SESSION_ID_NOT_FOUND');
});

agree('Brokerlab does not switch on the second transaction protocol', async (stage) => {
  const request = { clientSoftwareName: 'referee', clientSoftwareVersion: '1.0' };
  const { finalizedFeatures } = await stage.call(0, ApiVersions, request);
  const level = finalizedFeatures.find(({ name }) => name === 'transaction.version')?.maxVersionLevel ?? 0;
  stage.seeDifference('transaction.version', level, { kafka: 2, brokerlab: 0 });
});

agree("Brokerlab takes segments under Kafka's minimum size", async (stage) => {
  const topic = await createTopic(stage);
  const { errorCode } = await alterConfigs(stage, topicResource(topic), [['SET', 'segment.bytes', '1000']]);
  stage.seeDifference('segment.bytes=1000', { errorCode }, { kafka: 'INVALID_CONFIG', brokerlab: 'NONE' });
});

agree("Brokerlab serves a fetch that claims to be a follower's as a consumer's", async (stage) => {
  const topic = await createTopic(stage, { replicas: [[0]] });
  const { errorCode } = await topic.fetch(0, { replicaState: { replicaId: 2, replicaEpoch: -1 } });
  stage.seeDifference(
    'from no replica',
    { errorCode },
    { kafka: 'NOT_LEADER_OR_FOLLOWER', brokerlab: 'NONE' },
  );
});

agree('Brokerlab does not enforce max.decompressed.message.bytes', async (stage) => {
  const topic = await createTopic(stage, { configs: { 'max.decompressed.message.bytes': 1000 } });
  const { errorCode } = await topic.produce(batchOf(['x'.repeat(5000)], { codec: 'gzip' }));
  stage.seeDifference('write', { errorCode }, { kafka: 'INVALID_RECORD', brokerlab: 'NONE' });
});

agree("Brokerlab reports neither a disk's space nor its place", async (stage) => {
  const [{ logDir, totalBytes }] = (await stage.call(0, DescribeLogDirs, { topics: [] })).results;
  stage.seeDifference('knows the space', totalBytes > 0, { kafka: true, brokerlab: false });
  stage.seeDifference('the path is absolute', logDir.startsWith('/'), { kafka: true, brokerlab: false });
});

agree('Brokerlab has no settings for a single group', async (stage) => {
  const { errorCode } = await describeConfigs(stage, { resourceType: 32, resourceName: 'billing' }, null);
  stage.seeDifference('describe', { errorCode }, { kafka: 'NONE', brokerlab: 'INVALID_REQUEST' });
});

agree("Brokerlab resolves a pattern within the member's heartbeat", async (stage) => {
  const [, group] = await Promise.all([createTopic(stage), findGroup(stage)]);
  await settle(stage);
  const one = new ConsumerMember(group, 'one');
  await one.joinOnce([], { subscribedTopicRegex: stage.name('ord.rs') });
  stage.seeDifference('partitions in the first answer', one.partitionCount, { kafka: 0, brokerlab: 1 });
});

agree('Brokerlab refuses a batch that inflates past 128 MiB', async (stage) => {
  const topic = await createTopic(stage, { replicas: [[0]] });
  const { errorCode } = await topic.produce(batchOf(Array(129).fill('x'.repeat(2 ** 20)), { codec: 'zstd' }));
  stage.seeDifference('write', { errorCode }, { kafka: 'NONE', brokerlab: 'MESSAGE_TOO_LARGE' });
});

agree('Brokerlab refuses records whose offsets are out of order within their batch', async (stage) => {
  const topic = await createTopic(stage, { replicas: [[0]] });
  for (const codec of ['none', 'gzip'] as const) {
    const builder = new BatchBuilder({ codec, lastOffsetDelta: 1 });
    for (const delta of [1, 0]) builder.add({ key: null, value: Buffer.from('a'), timestampMs: 1000 }, delta);
    const { errorCode } = await topic.produce(builder.build());
    const kafka = codec === 'none' ? 'NONE' : 'UNKNOWN_SERVER_ERROR';
    stage.seeDifference(codec, { errorCode }, { kafka, brokerlab: 'INVALID_RECORD' });
  }
});
