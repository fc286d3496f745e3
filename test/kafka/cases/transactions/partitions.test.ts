import { DeleteTopics } from '../../../../src/main/protocol/messages/delete-topics.ts';
import { WriteTxnMarkers } from '../../../../src/main/protocol/messages/write-txn-markers.ts';
import { moveLeader } from '../../steps/admin.ts';
import { settle } from '../../steps/cluster.ts';
import { transactionalProducer } from '../../steps/producer.ts';
import { batchOf } from '../../steps/records.ts';
import { createTopic, LATEST, READ_COMMITTED } from '../../steps/topic.ts';
import { BROKER_IDS } from '../../support/apache-kafka.ts';
import { referee } from '../../support/referee.ts';
import type { Stage } from '../../support/stage.ts';

const agree = referee();

const COMMITTED = { isolationLevel: READ_COMMITTED };

async function setUp(stage: Stage) {
  const [topic, producer] = await Promise.all([createTopic(stage), transactionalProducer(stage)]);
  return { topic, producer };
}

agree('an open transaction holds read_committed back, even from plain records behind it', async (stage) => {
  const { topic, producer } = await setUp(stage);
  await topic.fill(['before']);
  await producer.write(topic, ['a', 'b']);
  await topic.fill(['behind']);
  stage.see('read_uncommitted', await topic.read(), ['0:before', '1:a', '2:b', '3:behind']);
  stage.see('read_committed', await topic.fetch(0, COMMITTED), {
    highWatermark: 4,
    lastStableOffset: 1,
    records: [{}],
  });
  stage.see('from behind it', await topic.fetch(3, COMMITTED), { errorCode: 'NONE', records: [] });
  stage.see('latest', await topic.offsetAt(LATEST, COMMITTED), { offset: 1 });
  stage.see('by time', await topic.offsetAt(2000, COMMITTED), { offset: -1 });
  const parked = topic.fetch(1, { ...COMMITTED, maxWaitMs: 120_000 });
  await producer.end(false);
  stage.see('once aborted', await parked, { lastStableOffset: 5, abortedTransactions: [{ firstOffset: 1 }] });
});

agree('a fetch lists the aborted transactions that overlap it', async (stage) => {
  const { topic, producer: one } = await setUp(stage);
  const two = await transactionalProducer(stage, 'refunds');
  for (const committed of [false, true]) {
    await one.write(topic, ['one']);
    await two.write(topic, ['two']);
    await one.end(committed);
    stage.see(`with one ended: ${committed}`, await topic.offsetAt(LATEST, COMMITTED));
    await two.end(false);
  }
  const abortedFrom = async (offset: number, fields = {}) =>
    (await topic.fetch(offset, { ...COMMITTED, ...fields })).abortedTransactions.map(
      ({ firstOffset }) => firstOffset,
    );
  stage.see('from the start', await abortedFrom(0), [0, 1, 5]);
  stage.see('from within one', await abortedFrom(3), [1, 5]);
  stage.see('from after two', await abortedFrom(4), [5]);
  stage.see('read_uncommitted', (await topic.fetch()).abortedTransactions, null);
});

agree('every partition of a transaction gets a marker, written to or not', async (stage) => {
  const topic = await createTopic(stage, {
    replicas: [
      [0, 1],
      [1, 2],
      [2, 0],
    ],
  });
  const producer = await transactionalProducer(stage);
  await producer.add(topic, { partitions: [0, 1, 2] });
  for (const partition of [0, 1]) await producer.produce(topic, ['a'], { partition, broker: partition });
  await producer.end(true);
  const logs = await Promise.all(
    BROKER_IDS.map((id) => topic.read(0, { partition: id, broker: id, ...COMMITTED })),
  );
  stage.see('logs', logs, [['0:a', '1:COMMIT'], ['0:a', '1:COMMIT'], ['0:COMMIT']]);
});

agree('a transactional batch and a transactional id come together', async (stage) => {
  const { topic, producer } = await setUp(stage);
  await producer.write(topic, ['a']);
  const { producerId, producerEpoch } = producer;
  stage.see(
    'no id',
    await producer.produce(topic, ['b'], { transactionalId: null }),
    'TRANSACTIONAL_ID_AUTHORIZATION_FAILED',
  );
  const outside = batchOf(['b'], { producerId, producerEpoch, baseSequence: 1 });
  stage.see('a plain batch in mid-transaction', await topic.produce(outside), 'INVALID_TXN_STATE');
});

agree('a new leader knows the open and the aborted transactions', async (stage) => {
  const { topic, producer } = await setUp(stage);
  await producer.write(topic, ['aborted']);
  await producer.end(false);
  await producer.write(topic, ['open']);
  await moveLeader(stage, topic, 2);
  await topic.untilHighWatermark(3);
  stage.see('fetch', await topic.fetch(0, COMMITTED), { lastStableOffset: 2, abortedTransactions: [{}] });
  await producer.end(true);
  stage.see('log', await topic.read(2, COMMITTED), ['2:open', '3:COMMIT']);
});

agree('a transaction ends although its topic was deleted', async (stage) => {
  const { topic, producer } = await setUp(stage);
  await producer.write(topic, ['a']);
  await stage.call(0, DeleteTopics, { topics: [{ name: topic.name }], timeoutMs: 30_000 });
  await settle(stage);
  stage.see('commit', await producer.end(true), 'NONE');
});

agree.inEveryVersionOf(
  [WriteTxnMarkers],
  'an admin aborts a hanging transaction at its partition',
  async (stage) => {
    const { topic, producer } = await setUp(stage);
    await producer.init();
    await producer.write(topic, ['a']);
    const abort = async ({ broker = 0, name = topic.name, ...fields }) => {
      const { producerId, producerEpoch } = producer;
      const topics = [{ name, partitionIndexes: [0] }];
      const marker = {
        producerId,
        producerEpoch,
        transactionResult: false,
        topics,
        coordinatorEpoch: 500,
        ...fields,
      };
      return stage.call(broker, WriteTxnMarkers, { markers: [marker] });
    };
    stage.see('old epoch', await abort({ producerEpoch: 0 }), 'INVALID_PRODUCER_EPOCH');
    stage.see('at a follower', await abort({ broker: 1 }), 'NOT_LEADER_OR_FOLLOWER');
    stage.see('unknown topic', await abort({ name: stage.name('missing') }), 'UNKNOWN_TOPIC_OR_PARTITION');
    stage.see('abort', await abort({}), 'NONE');
    stage.see('old coordinator', await abort({ coordinatorEpoch: 499 }), 'TRANSACTION_COORDINATOR_FENCED');
    stage.see('log', await topic.read(0, COMMITTED), ['0:a', '1:ABORT']);
  },
);
