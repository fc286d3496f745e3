import { DeleteRecords } from '../../../../src/main/protocol/messages/delete-records.ts';
import { ListOffsets } from '../../../../src/main/protocol/messages/list-offsets.ts';
import { OffsetForLeaderEpoch } from '../../../../src/main/protocol/messages/offset-for-leader-epoch.ts';
import { moveLeader } from '../../steps/admin.ts';
import { batchOf } from '../../steps/records.ts';
import { createTopic, EARLIEST, LATEST, missingTopic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';

const agree = referee();

const MAX_TIMESTAMP = -3;
const EARLIEST_LOCAL = -4;
const LATEST_TIERED = -5;

const recordsAt = (...timestamps: number[]) => timestamps.map((timestampMs) => ({ value: 'a', timestampMs }));

agree.inEveryVersionOf([ListOffsets], 'offsets are found by end and by time', async (stage) => {
  const topic = await createTopic(stage, { replicas: [[0]] });
  await topic.fill(recordsAt(1000, 3000, 2000));
  stage.see('earliest', await topic.offsetAt(EARLIEST), { offset: 0, timestamp: -1 });
  stage.see('latest', await topic.offsetAt(LATEST), { offset: 3, timestamp: -1 });
  stage.see('by time', await topic.offsetAt(1500), { offset: 1, timestamp: 3000 });
  stage.see('after every record', await topic.offsetAt(3001), {
    errorCode: 'NONE',
    offset: -1,
    timestamp: -1,
  });
  const from = (version: number, pin) => (stage.version(ListOffsets) < version ? 'UNSUPPORTED_VERSION' : pin);
  stage.see('largest timestamp', await topic.offsetAt(MAX_TIMESTAMP), from(7, { offset: 1 }));
  stage.see('earliest local', await topic.offsetAt(EARLIEST_LOCAL), from(8, { offset: 0 }));
  stage.see('latest tiered', await topic.offsetAt(LATEST_TIERED), from(9, { offset: -1 }));
  stage.see('no such marker', await topic.offsetAt(-20), 'UNSUPPORTED_VERSION');
});

agree('an empty log starts and ends at 0, and has no times', async (stage) => {
  const topic = await createTopic(stage);
  for (const timestamp of [EARLIEST, LATEST])
    stage.see(`${timestamp}`, await topic.offsetAt(timestamp), { offset: 0 });
  for (const timestamp of [0, MAX_TIMESTAMP])
    stage.see(`${timestamp}`, await topic.offsetAt(timestamp), { offset: -1 });
});

agree('a time is found inside its batch, compressed or not', async (stage) => {
  const topic = await createTopic(stage);
  await topic.produce(recordsAt(1000, 2000, 3000));
  await topic.produce(batchOf(recordsAt(4000, 6000, 6000, 5000), { codec: 'snappy' }));
  stage.see('plain', await topic.offsetAt(2000), { offset: 1 });
  stage.see('compressed', await topic.offsetAt(4500), { offset: 4, timestamp: 6000 });
  stage.see('first of the largest', await topic.offsetAt(MAX_TIMESTAMP), { offset: 4 });
});

agree('a time is found across segments and index entries', async (stage) => {
  const configs = { 'segment.ms': 5000, 'index.interval.bytes': 100 };
  const topic = await createTopic(stage, { replicas: [[0]], configs });
  await topic.fill(recordsAt(...Array.from({ length: 30 }, (_, index) => 1000 * index + 3000 * (index % 3))));
  const offsets = [];
  for (let timeMs = 0; timeMs < 37_000; timeMs += 1500) offsets.push((await topic.offsetAt(timeMs)).offset);
  stage.see('offsets', offsets);
  stage.see('largest timestamp', await topic.offsetAt(MAX_TIMESTAMP), { offset: 29 });
});

agree('a time lookup skips deleted records', async (stage) => {
  const topic = await createTopic(stage);
  await topic.produce(recordsAt(1000, 2000, 3000));
  await topic.deleteRecords(2);
  stage.see('by time', await topic.offsetAt(0), { offset: 2, timestamp: 3000 });
});

agree('only the leader lists offsets', async (stage) => {
  const topic = await createTopic(stage);
  await topic.fill(['a']);
  stage.see('follower', await topic.offsetAt(LATEST, { broker: 1 }), 'NOT_LEADER_OR_FOLLOWER');
  stage.see(
    'unknown partition',
    await topic.offsetAt(LATEST, { partition: 1 }),
    'UNKNOWN_TOPIC_OR_PARTITION',
  );
  stage.see('unknown topic', await missingTopic(stage).offsetAt(LATEST), 'UNKNOWN_TOPIC_OR_PARTITION');
});

agree('a partition may be listed once in a request', async (stage) => {
  const { name } = await createTopic(stage);
  const partitions = [EARLIEST, LATEST].map((timestamp) => ({ partitionIndex: 0, timestamp }));
  const response = await stage.call(0, ListOffsets, { replicaId: -1, topics: [{ name, partitions }] });
  stage.see('twice', response, 'INVALID_REQUEST');
});

agree('each offset comes with the leader epoch that wrote it', async (stage) => {
  const topic = await createTopic(stage);
  await topic.fill(recordsAt(1000));
  const { leaderEpoch } = await moveLeader(stage, topic, 1);
  await topic.fill(recordsAt(2000));
  stage.see('earliest', await topic.offsetAt(EARLIEST), { leaderEpoch: 0 });
  stage.see('by time', await topic.offsetAt(1000), { leaderEpoch: 0 });
  stage.see('latest', await topic.offsetAt(LATEST), { leaderEpoch });
  stage.see('older epoch', await topic.offsetAt(LATEST, { currentLeaderEpoch: 0 }), 'FENCED_LEADER_EPOCH');
  stage.see('newer epoch', await topic.offsetAt(LATEST, { currentLeaderEpoch: 9 }), 'UNKNOWN_LEADER_EPOCH');
});

agree.inEveryVersionOf([OffsetForLeaderEpoch], 'an epoch ends where the next begins', async (stage) => {
  const topic = await createTopic(stage);
  stage.see('before any write', await topic.epochEnd(0), { leaderEpoch: 0, endOffset: 0 });
  await topic.fill(['a', 'b']);
  await moveLeader(stage, topic, 1);
  const { leaderEpoch } = await moveLeader(stage, topic, 2);
  await topic.fill(['c']);
  stage.see('first epoch', await topic.epochEnd(0), { leaderEpoch: 0, endOffset: 2 });
  stage.see('epoch without writes', await topic.epochEnd(leaderEpoch - 1), { leaderEpoch: 0, endOffset: 2 });
  stage.see('current epoch', await topic.epochEnd(leaderEpoch), { endOffset: 3 });
  stage.see('future epoch', await topic.epochEnd(9), { leaderEpoch: -1, endOffset: -1 });
  stage.see('no epoch', await topic.epochEnd(-1), { endOffset: -1 });
  stage.see('fenced', await topic.epochEnd(0, { currentLeaderEpoch: 0 }), 'FENCED_LEADER_EPOCH');
  stage.see('ahead', await topic.epochEnd(0, { currentLeaderEpoch: 9 }), 'UNKNOWN_LEADER_EPOCH');
  stage.see('follower', await topic.epochEnd(0, { broker: 0 }), 'NOT_LEADER_OR_FOLLOWER');
  stage.see('unknown topic', await missingTopic(stage).epochEnd(0), 'UNKNOWN_TOPIC_OR_PARTITION');
});

agree.inEveryVersionOf(
  [DeleteRecords],
  'deleting records moves the log start forward only',
  async (stage) => {
    const topic = await createTopic(stage);
    await topic.produce(['a', 'b', 'c', 'd']);
    stage.see('into a batch', await topic.deleteRecords(2), { errorCode: 'NONE', lowWatermark: 2 });
    stage.see('on a follower', await topic.fetch(4, { broker: 1 }).then((p) => p.logStartOffset), 2);
    stage.see('backwards', await topic.deleteRecords(1), { lowWatermark: 2 });
    stage.see('past the end', await topic.deleteRecords(5), 'OFFSET_OUT_OF_RANGE');
    stage.see('negative', await topic.deleteRecords(-2), 'OFFSET_OUT_OF_RANGE');
    stage.see('to the high watermark', await topic.deleteRecords(-1), { lowWatermark: 4 });
    stage.see('next write', await topic.produce(['e']), { baseOffset: 4, logStartOffset: 4 });
  },
);

agree('records are deleted at the leader, and not from a topic that is only compacted', async (stage) => {
  const topic = await createTopic(stage, { configs: { 'cleanup.policy': 'compact' } });
  await topic.fill([{ key: 'k', value: 'v' }]);
  stage.see('compacted', await topic.deleteRecords(1), 'POLICY_VIOLATION');
  stage.see('follower', await topic.deleteRecords(1, { broker: 1 }), 'NOT_LEADER_OR_FOLLOWER');
  stage.see('unknown topic', await missingTopic(stage).deleteRecords(0), 'UNKNOWN_TOPIC_OR_PARTITION');
});
