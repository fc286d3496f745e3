import { ApiVersions } from '../../../../src/main/protocol/messages/api-versions.ts';
import { Produce } from '../../../../src/main/protocol/messages/produce.ts';
import { BATCH_HEADER_BYTES, CODECS, Position, seal } from '../../../../src/main/protocol/records/batch.ts';
import { metadata } from '../../steps/admin.ts';
import { describeTopics, settle } from '../../steps/cluster.ts';
import { findGroup } from '../../steps/group.ts';
import { batchOf } from '../../steps/records.ts';
import { createTopic, missingTopic, Topic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';

const agree = referee();

/** Changes a batch and mends its length and CRC, so that only the change is wrong with it. */
function tampered(change: (bytes: Buffer) => unknown, options = {}): Buffer {
  const bytes = batchOf(['a', 'b'], options);
  change(bytes);
  return seal(bytes);
}

agree.inEveryVersionOf([Produce], 'writes take consecutive offsets, at the leader only', async (stage) => {
  const topic = await createTopic(stage);
  stage.see('acks=all', await topic.produce(['a', 'b']), { errorCode: 'NONE', baseOffset: 0 });
  stage.see('acks=1', await topic.produce(['c'], { acks: 1 }), { baseOffset: 2 });
  await topic.untilHighWatermark(3, { broker: 1 });
  const atFollower = await stage.call(1, Produce, topic.produceRequest(['d']));
  stage.see('at a follower', atFollower, 'NOT_LEADER_OR_FOLLOWER');
  stage.see('unknown partition', await topic.produce(['d'], { partition: 1 }), 'UNKNOWN_TOPIC_OR_PARTITION');
});

agree('a write to a missing topic does not create it', async (stage) => {
  const missing = missingTopic(stage);
  stage.see('write', await missing.produce(['a']), 'UNKNOWN_TOPIC_OR_PARTITION');
  await settle(stage);
  stage.see('topic', (await metadata(stage, [{ name: missing.name }])).topics, 'UNKNOWN_TOPIC_OR_PARTITION');
});

agree('a broker without a replica names the leader', async (stage) => {
  const topic = await createTopic(stage, { replicas: [[1]] });
  await settle(stage);
  stage.see('write', await stage.call(0, Produce, topic.produceRequest(['a'])), 'NOT_LEADER_OR_FOLLOWER');
});

agree('each partition of a request has its own outcome', async (stage) => {
  const topic = await createTopic(stage, {
    replicas: [
      [0, 1],
      [1, 0],
      [0, 2],
    ],
  });
  const partitionData = [0, 1, 2, 3].map((index) => ({ index, records: [batchOf(['a'])] }));
  const request = { acks: -1, timeoutMs: 30_000, topicData: [{ name: topic.name, partitionData }] };
  const response = await stage.call(0, Produce, request);
  stage.see('outcomes', response, 'NOT_LEADER_OR_FOLLOWER UNKNOWN_TOPIC_OR_PARTITION');
  stage.see('last partition', await topic.read(0, { partition: 2 }), ['0:a']);
});

agree('acks=0 gets no response, and the connection goes on', async (stage) => {
  const topic = await createTopic(stage);
  stage.connection(0).post(Produce, topic.produceRequest(['a'], { acks: 0 }));
  stage.see('next write', await topic.produce(['b']), { baseOffset: 1 });
});

agree('a failed acks=0 write closes the connection', async (stage) => {
  const topic = await createTopic(stage);
  stage.connection(1).post(Produce, topic.produceRequest(['a'], { acks: 0 }));
  stage.see('next request', await stage.tryCall(1, ApiVersions, {}, { version: 0 }), {
    failure: 'disconnected',
  });
});

agree('acks can only be 0, 1 or all', async (stage) => {
  const topic = await createTopic(stage);
  stage.see('acks=2', await topic.produce(['a'], { acks: 2 }), 'INVALID_REQUIRED_ACKS');
  stage.see('acks=-2', await topic.produce(['a'], { acks: -2 }), 'INVALID_REQUIRED_ACKS');
});

agree('min.insync.replicas is capped by the replica count', async (stage) => {
  const topic = await createTopic(stage, { replicas: [[0]], configs: { 'min.insync.replicas': 3 } });
  stage.see('write', await topic.produce(['a']), 'NONE');
});

agree('clients cannot write to the internal topics', async (stage) => {
  await findGroup(stage);
  const [{ partitions }] = await describeTopics(stage, 0, ['__consumer_offsets']);
  const { leaderId: broker, partitionIndex: partition } = partitions[0];
  const offsets = new Topic(stage, '__consumer_offsets');
  const result = await offsets.produce([{ key: 'k', value: 'v' }], { broker, partition });
  stage.see('write', result, 'INVALID_TOPIC_EXCEPTION');
});

agree('a damaged batch is refused, and leaves no trace', async (stage) => {
  const topic = await createTopic(stage);
  const bytes = batchOf(['a']);
  bytes[bytes.length - 2] ^= 1;
  stage.see('bad CRC', await topic.produce(bytes), 'CORRUPT_MESSAGE');
  stage.see('cut short', await topic.produce(batchOf(['a']).subarray(0, -1)), 'INVALID_RECORD');
  stage.see('next write', await topic.produce(['b']), { baseOffset: 0 });
});

agree('a partition takes exactly one batch at a time', async (stage) => {
  const topic = await createTopic(stage);
  stage.see('two', await topic.produce(Buffer.concat([batchOf(['a']), batchOf(['b'])])), 'INVALID_RECORD');
  stage.see('none', await topic.produce(Buffer.alloc(0)), 'INVALID_RECORD');
});

agree("a batch's header must match its records", async (stage) => {
  const topic = await createTopic(stage);
  const withInt32 = (position: number, value: number) =>
    tampered((bytes) => bytes.writeInt32BE(value, position));
  stage.see('base offset', await topic.produce(batchOf(['a'], { baseOffset: 5 })), 'INVALID_RECORD');
  stage.see('count', await topic.produce(withInt32(Position.recordCount, 3)), 'INVALID_RECORD');
  stage.see('no records', await topic.produce(withInt32(Position.recordCount, 0)), 'INVALID_RECORD');
  stage.see('last offset', await topic.produce(withInt32(Position.lastOffsetDelta, 7)), 'INVALID_RECORD');
  const overstated = withInt32(Position.recordCount, 3);
  overstated.writeInt32BE(2, Position.lastOffsetDelta);
  stage.see('count and last offset', await topic.produce(seal(overstated)), 'INVALID_RECORD');
});

agree('clients cannot write control batches', async (stage) => {
  const topic = await createTopic(stage);
  stage.see('write', await topic.produce(batchOf(['a'], { control: true })), 'INVALID_RECORD');
});

agree("the broker stamps the leader epoch, whatever the producer's", async (stage) => {
  const topic = await createTopic(stage);
  await topic.produce(batchOf(['a'], { leaderEpoch: 9 }));
  stage.see('stored', await topic.fetch(), { records: [{ leaderEpoch: 0 }] });
});

agree('max.message.bytes limits a batch as it is compressed', async (stage) => {
  const records = ['x'.repeat(500)];
  const topic = await createTopic(stage, { configs: { 'max.message.bytes': batchOf(records).length } });
  stage.see('at the limit', await topic.produce(records), 'NONE');
  stage.see('a byte over', await topic.produce(['x'.repeat(501)]), 'MESSAGE_TOO_LARGE');
  stage.see('compressed', await topic.produce(batchOf(['x'.repeat(5000)], { codec: 'gzip' })), 'NONE');
});

agree('a batch larger than a segment is refused', async (stage) => {
  const configs = { 'max.message.bytes': 2 ** 22, 'segment.bytes': 2 ** 20 };
  const topic = await createTopic(stage, { configs });
  stage.see('write', await topic.produce(['x'.repeat(2 ** 20)]), 'RECORD_LIST_TOO_LARGE');
});

agree.inEveryVersionOf([Produce], 'a compacted topic names the records without a key', async (stage) => {
  const topic = await createTopic(stage, { configs: { 'cleanup.policy': 'compact' } });
  stage.see('write', await topic.produce(['a', { key: '', value: 'b' }, 'c']), 'INVALID_RECORD');
});

agree('keys, headers, empty values and nulls come back as they went', async (stage) => {
  const topic = await createTopic(stage);
  await topic.produce([
    { key: '', value: '' },
    { key: '键', value: null, headers: { a: '1', '': null } },
    'c',
  ]);
  stage.see('stored', await topic.fetch(), {
    records: [{ records: [{ key: '' }, { value: null }, { key: null }] }],
  });
});

agree("each producer's codec is stored unchanged", async (stage) => {
  const topic = await createTopic(stage);
  for (const codec of CODECS) await topic.produce(batchOf([codec, 'x'.repeat(100_000)], { codec }));
  stage.see('stored', await topic.fetch(), { records: CODECS.map((codec) => ({ codec })) });
});

agree('compression.type recompresses what producers send', async (stage) => {
  for (const type of ['uncompressed', 'gzip', 'snappy', 'lz4', 'zstd']) {
    const topic = await createTopic(stage, {
      name: type,
      replicas: [[0]],
      configs: { 'compression.type': type },
    });
    for (const codec of ['none', 'gzip'] as const) await topic.produce(batchOf(['a', 'b'], { codec }));
    const codec = type === 'uncompressed' ? 'none' : type;
    stage.see(type, await topic.fetch(), { records: [{ codec }, { codec }] });
  }
});

agree.inEveryVersionOf([Produce], 'zstd needs Produce version 7', async (stage) => {
  const topic = await createTopic(stage, { replicas: [[0]] });
  const outcome = stage.version(Produce) < 7 ? 'UNSUPPORTED_COMPRESSION_TYPE' : 'NONE';
  stage.see('write', await topic.produce(batchOf(['a'], { codec: 'zstd' })), outcome);
});

agree('a batch that does not inflate is refused', async (stage) => {
  const topic = await createTopic(stage);
  for (const codec of CODECS.slice(1)) {
    const garbled = tampered((bytes) => bytes.fill(0xff, BATCH_HEADER_BYTES), { codec });
    const { errorCode } = await topic.produce(garbled);
    stage.seeDifference(codec, { errorCode }, { kafka: 'UNKNOWN_SERVER_ERROR', brokerlab: 'INVALID_RECORD' });
  }
  stage.see('next write', await topic.produce(['a']), { baseOffset: 0 });
});

agree("a batch's largest timestamp is worked out from its records", async (stage) => {
  const topic = await createTopic(stage);
  const records = [3000, 5000, 4000].map((timestampMs) => ({ value: 'a', timestampMs }));
  await topic.produce(batchOf(records, { maxTimestampMs: -1 }));
  await topic.produce(batchOf(records, { maxTimestampMs: 9000, codec: 'gzip' }));
  const mended = { maxTimestampMs: 5000, hasValidCrc: true };
  stage.see('stored', await topic.fetch(), { records: [mended, mended] });
});

agree("LogAppendTime replaces the producer's timestamps", async (stage) => {
  const topic = await createTopic(stage, { configs: { 'message.timestamp.type': 'LogAppendTime' } });
  stage.see('plain', await topic.produce(['a', 'b']), { logAppendTimeMs: '<now>' });
  stage.see('compressed', await topic.produce(batchOf(['c'], { codec: 'lz4' })));
  stage.see('stored', await topic.fetch());
});

agree("a producer's claim of LogAppendTime is cleared", async (stage) => {
  const topic = await createTopic(stage);
  stage.see('write', await topic.produce(batchOf(['a'], { logAppendTime: true })), 'NONE');
  stage.see('stored', await topic.fetch(), { records: [{ flags: 0 }] });
});

agree("timestamps far from the broker's clock are refused", async (stage) => {
  const topic = await createTopic(stage, { configs: { 'message.timestamp.before.max.ms': 600_000 } });
  const at = (timestampMs: number) => ({ value: 'a', timestampMs });
  stage.see('too old', await topic.produce([at(Date.now()), at(1000)]), 'INVALID_TIMESTAMP');
  stage.see('two hours ahead', await topic.produce([at(Date.now() + 7_200_000)]), 'INVALID_TIMESTAMP');
  stage.see('no timestamp', await topic.produce([at(-1)]), 'NONE');
});
