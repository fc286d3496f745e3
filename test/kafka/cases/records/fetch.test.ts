import { setTimeout as sleep } from 'node:timers/promises';
import { ErrorCode } from '../../../../src/main/protocol/errors.ts';
import { DeleteTopics } from '../../../../src/main/protocol/messages/delete-topics.ts';
import { Fetch } from '../../../../src/main/protocol/messages/fetch.ts';
import { Produce } from '../../../../src/main/protocol/messages/produce.ts';
import { moveLeader } from '../../steps/admin.ts';
import { batchOf, listRecords } from '../../steps/records.ts';
import { createTopic, missingTopic, onBrokerZero } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';
import type { Stage } from '../../support/stage.ts';

const agree = referee();

/** Longer than a case waits for an answer, so a fetch that is not woken fails its case. */
const PARKED = { maxWaitMs: 120_000 };
/** Time for a request to reach its broker. One that takes longer gets the same answer, without parking. */
const ARRIVAL_MS = 300;

const fetchAll = (stage: Stage, topics: object[], fields = {}) =>
  stage.call(0, Fetch, { maxWaitMs: 0, minBytes: 1, topics, ...fields });
const recordsByPartition = ({ responses }) => responses[0].partitions.map(listRecords);

agree.inEveryVersionOf([Fetch], 'a fetch returns batches and the bounds of the log', async (stage) => {
  const topic = await createTopic(stage, { replicas: [[0]] });
  await topic.fill(['a', 'b']);
  stage.see('from the start', await fetchAll(stage, [topic.wanted({})]), 'NONE');
  stage.see('at the end', await topic.fetch(2), { highWatermark: 2, records: [] });
  stage.see('past the end', await topic.fetch(3), 'OFFSET_OUT_OF_RANGE');
  stage.see('unknown partition', await topic.fetch(0, { partition: 1 }), 'UNKNOWN_TOPIC_OR_PARTITION');
  const unknown = stage.version(Fetch) < 13 ? 'UNKNOWN_TOPIC_OR_PARTITION' : 'UNKNOWN_TOPIC_ID';
  stage.see('unknown topic', await fetchAll(stage, [missingTopic(stage).wanted({})]), unknown);
  const elsewhere = await stage.call(1, Fetch, { maxWaitMs: 0, minBytes: 1, topics: [topic.wanted({})] });
  stage.see('no replica', elsewhere, 'NOT_LEADER_OR_FOLLOWER');
});

agree('a fetch from within a batch returns the whole batch', async (stage) => {
  const topic = await createTopic(stage);
  await topic.produce(['a', 'b', 'c']);
  stage.see('records', await topic.read(2), ['0:a', '1:b', '2:c']);
});

agree('an offset below the log start is out of range', async (stage) => {
  const topic = await createTopic(stage);
  await topic.fill(['a', 'b', 'c']);
  await topic.deleteRecords(2);
  stage.see('deleted', await topic.fetch(1), 'OFFSET_OUT_OF_RANGE');
  stage.see('negative', await topic.fetch(-1), 'OFFSET_OUT_OF_RANGE');
  stage.see('first kept', await topic.fetch(2), { logStartOffset: 2 });
});

agree('only the first batch of a response ignores the byte limits', async (stage) => {
  const topic = await createTopic(stage, { replicas: onBrokerZero(3) });
  for (const partition of [1, 2]) await topic.fill(['a', 'b'], { partition });
  const wanted = (fields) => [topic.wanted(...[0, 1, 2].map((partition) => ({ partition, ...fields })))];
  const byPartition = await fetchAll(stage, wanted({ partitionMaxBytes: 1 }));
  stage.see('partition limit', recordsByPartition(byPartition), [[], ['0:a'], []]);
  stage.see('response limit', recordsByPartition(await fetchAll(stage, wanted({}), { maxBytes: 1 })), [
    [],
    ['0:a'],
    [],
  ]);
  stage.see('no bytes at all', recordsByPartition(await fetchAll(stage, wanted({}), { maxBytes: 0 })));
});

agree('partitions fill the response in the order asked', async (stage) => {
  const topic = await createTopic(stage, { replicas: onBrokerZero(2) });
  for (const partition of [0, 1]) await topic.fill([`${partition}a`, `${partition}b`], { partition });
  const maxBytes = 3 * batchOf(['0a']).length;
  const response = await fetchAll(stage, [topic.wanted({ partition: 1 }, { partition: 0 })], { maxBytes });
  stage.see('records', recordsByPartition(response), [['0:1a', '1:1b'], ['0:0a']]);
});

agree('a parked fetch wakes for a new record', async (stage) => {
  const topic = await createTopic(stage);
  const parked = topic.fetch(0, PARKED);
  await sleep(ARRIVAL_MS);
  await topic.fill(['a']);
  stage.see('records', listRecords(await parked), ['0:a']);
});

agree('a fetch waits for its minimum of bytes, or else its time', async (stage) => {
  const topic = await createTopic(stage);
  await topic.fill(['a']);
  const minBytes = 2 * batchOf(['a']).length;
  const startMs = performance.now();
  stage.see('after the time', listRecords(await topic.fetch(0, { minBytes, maxWaitMs: 500 })), ['0:a']);
  stage.see('it waited', performance.now() - startMs > 400, true);
  const parked = topic.fetch(0, { ...PARKED, minBytes });
  await topic.fill(['b']);
  stage.see('with enough', listRecords(await parked), ['0:a', '1:b']);
});

agree('a fetch does not wait if it has an error, wants no bytes, or names nothing', async (stage) => {
  const topic = await createTopic(stage, { replicas: onBrokerZero(2) });
  const withError = await fetchAll(stage, [topic.wanted({}, { partition: 1, fetchOffset: 5 })], PARKED);
  stage.see('error', withError, 'OFFSET_OUT_OF_RANGE');
  stage.see(
    'only unknown partitions',
    await topic.fetch(0, { ...PARKED, partition: 2 }),
    'UNKNOWN_TOPIC_OR_PARTITION',
  );
  stage.see('no bytes', await topic.fetch(0, { ...PARKED, minBytes: 0 }), 'NONE');
  stage.see('nothing', await fetchAll(stage, [], PARKED), { responses: [] });
});

agree('a parked fetch wakes when its topic is deleted', async (stage) => {
  const topic = await createTopic(stage);
  const parked = topic.fetch(0, PARKED);
  await sleep(ARRIVAL_MS);
  await stage.call(0, DeleteTopics, { topics: [{ topicId: topic.id }], timeoutMs: 30_000 });
  // Which error it is depends on how far the broker has got with the deletion.
  stage.see('it failed', (await parked).errorCode !== ErrorCode.NONE, true);
});

agree('a parked fetch wakes when the leader changes', async (stage) => {
  const topic = await createTopic(stage);
  const parked = topic.fetch(0, { ...PARKED, currentLeaderEpoch: 0 });
  await sleep(ARRIVAL_MS);
  await moveLeader(stage, topic, 1);
  stage.see('error', { errorCode: (await parked).errorCode }, 'FENCED_LEADER_EPOCH');
});

agree('responses keep the order of their requests', async (stage) => {
  const topic = await createTopic(stage);
  const connection = stage.connection(0);
  const send = (api, request) =>
    new Promise((resolve) => connection.send(api, request, { timeoutMs: 30_000 }, resolve));
  const [fetched, produced] = await Promise.all([
    send(Fetch, { maxWaitMs: 500, minBytes: 1, topics: [topic.wanted({})] }),
    send(Produce, topic.produceRequest(['a'])),
  ]);
  stage.see('the fetch holds up the write', listRecords(fetched.response.responses[0].partitions[0]), []);
  stage.see('write', produced.response, 'NONE');
});

agree("a fetch's leader epoch must be the broker's", async (stage) => {
  const topic = await createTopic(stage);
  const { leaderEpoch } = await moveLeader(stage, topic, 1);
  const fetchAt = (currentLeaderEpoch: number) =>
    stage.call(1, Fetch, { maxWaitMs: 0, minBytes: 1, topics: [topic.wanted({ currentLeaderEpoch })] });
  stage.see('older', await fetchAt(leaderEpoch - 1), 'FENCED_LEADER_EPOCH');
  stage.see('newer', await fetchAt(leaderEpoch + 1), 'UNKNOWN_LEADER_EPOCH');
  stage.see('the same', await fetchAt(leaderEpoch), 'NONE');
});

agree('a fetch that has run past the end of its last epoch is told where they part', async (stage) => {
  const topic = await createTopic(stage);
  await topic.fill(['a', 'b']);
  await moveLeader(stage, topic, 1);
  await topic.fill(['c', 'd']);
  const divergingEpoch = { epoch: 0, endOffset: 2 };
  stage.see('diverged', await topic.fetch(3, { lastFetchedEpoch: 0 }), { divergingEpoch, records: [] });
  stage.see('in step', listRecords(await topic.fetch(2, { lastFetchedEpoch: 0 })), ['2:c', '3:d']);
  stage.see('from the future', await topic.fetch(2, { lastFetchedEpoch: 9 }));
});

agree.inEveryVersionOf([Fetch], 'a follower serves consumers from Fetch version 11', async (stage) => {
  const topic = await createTopic(stage, { replicas: [[0, 1]] });
  await topic.fill(['a']);
  const fetched = await stage.until(
    () => topic.fetch(0, { broker: 1 }),
    ({ errorCode, highWatermark }) => errorCode !== ErrorCode.NONE || highWatermark === 1,
  );
  stage.see('fetch', fetched, stage.version(Fetch) < 11 ? 'NOT_LEADER_OR_FOLLOWER' : 'NONE');
});

agree("the leader sends a consumer to the follower in the consumer's rack", async (stage) => {
  const topic = await createTopic(stage, { replicas: [[0, 1]] });
  await topic.fill(['a']);
  const fetchFrom = (rackId: string, fields = {}) => topic.fetch(0, { rackId, ...fields });
  stage.see("follower's rack", await fetchFrom('b', PARKED), { preferredReadReplica: 1, records: [] });
  stage.see("leader's rack", await fetchFrom('a'), { preferredReadReplica: -1, records: [{}] });
  stage.see('rack without a replica', await fetchFrom('c'), { preferredReadReplica: -1 });
  stage.see('mistyped rack', await fetchFrom('B'), { preferredReadReplica: -1 });
  await topic.untilHighWatermark(1, { broker: 1 });
  stage.see('a follower redirects nobody', await fetchFrom('a', { broker: 1 }), { preferredReadReplica: -1 });
});

agree('zstd is served even to a Fetch version that predates it', async (stage) => {
  const topic = await createTopic(stage, { configs: { 'compression.type': 'zstd' } });
  await topic.fill(['a']);
  const request = { maxWaitMs: 0, minBytes: 1, topics: [topic.wanted({})] };
  stage.see('version 9', await stage.call(0, Fetch, request, { version: 9 }), 'NONE');
});
