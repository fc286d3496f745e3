import { AddOffsetsToTxn } from '../../../../src/main/protocol/messages/add-offsets-to-txn.ts';
import { AddPartitionsToTxn } from '../../../../src/main/protocol/messages/add-partitions-to-txn.ts';
import { DescribeTransactions } from '../../../../src/main/protocol/messages/describe-transactions.ts';
import { EndTxn } from '../../../../src/main/protocol/messages/end-txn.ts';
import { InitProducerId } from '../../../../src/main/protocol/messages/init-producer-id.ts';
import { ListTransactions } from '../../../../src/main/protocol/messages/list-transactions.ts';
import { anotherBroker } from '../../steps/coordinator.ts';
import { findGroup } from '../../steps/group.ts';
import { TransactionalProducer, transactionalProducer } from '../../steps/producer.ts';
import { createTopic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';
import type { Stage } from '../../support/stage.ts';

const agree = referee();

async function setUp(stage: Stage, initFields = {}) {
  const [topic, producer] = await Promise.all([
    createTopic(stage),
    transactionalProducer(stage, 'payments', initFields),
  ]);
  return { topic, producer };
}

agree.inEveryVersionOf(
  [InitProducerId, AddPartitionsToTxn, AddOffsetsToTxn, EndTxn, DescribeTransactions],
  'a transaction goes from Empty to CompleteCommit',
  async (stage) => {
    const { topic, producer } = await setUp(stage);
    stage.see('empty', await producer.describe(), { transactionState: 'Empty', producerEpoch: 0 });
    stage.see('add partition', await producer.add(topic), 'NONE');
    stage.see('ongoing', await producer.describe(), {
      transactionState: 'Ongoing',
      topics: [{ partitions: [0] }],
    });
    stage.see('add offsets', await producer.addOffsets(await findGroup(stage)), 'NONE');
    stage.see('write', await producer.produce(topic, ['a']), 'NONE');
    stage.see('commit', await producer.end(true), 'NONE');
    stage.see('complete', await producer.describe(), { topics: [] });
    stage.see('log', await topic.fetch(), { records: [{}, { committed: true }] });
  },
);

agree.inEveryVersionOf(
  [InitProducerId, AddPartitionsToTxn, AddOffsetsToTxn, EndTxn],
  'a new instance fences the old',
  async (stage) => {
    const { topic, producer: old } = await setUp(stage);
    const group = await findGroup(stage);
    await transactionalProducer(stage);
    const fenced = await transactionalProducer(stage);
    stage.see('epoch', fenced.producerEpoch, 2);
    const refusal = (api, since: number) =>
      stage.version(api) < since ? 'INVALID_PRODUCER_EPOCH' : 'PRODUCER_FENCED';
    stage.see('add partition', await old.add(topic), refusal(AddPartitionsToTxn, 2));
    stage.see('add offsets', await old.addOffsets(group), refusal(AddOffsetsToTxn, 2));
    stage.see('end', await old.endOnce(true), refusal(EndTxn, 2));
    const { producerId, producerEpoch } = old;
    if (stage.version(InitProducerId) < 3) return;
    stage.see(
      'raising its own epoch',
      await old.initOnce({ producerId, producerEpoch }),
      refusal(InitProducerId, 4),
    );
  },
);

agree('a new instance aborts what the old left open', async (stage) => {
  const { topic, producer: old } = await setUp(stage);
  await old.write(topic, ['a']);
  const next = await new TransactionalProducer(stage).locate();
  stage.see('first attempt', await next.initOnce(), 'CONCURRENT_TRANSACTIONS');
  stage.see('retried', await next.init(), { producerId: '<producer 0>' });
  stage.see('log', await topic.fetch(), { records: [{}, { committed: false }] });
  stage.see("the old one's write", await old.produce(topic, ['b']), 'INVALID_PRODUCER_EPOCH');
  stage.see("the old one's commit", await old.endOnce(true), 'PRODUCER_FENCED');
});

agree('a producer can raise its own epoch, and retry that', async (stage) => {
  const { producer } = await setUp(stage);
  const { producerId, producerEpoch } = producer;
  stage.see('raise', await producer.init({ producerId, producerEpoch }), { producerEpoch: 1 });
  stage.see('retry', await producer.init({ producerId, producerEpoch }), { producerEpoch: 1 });
  stage.see(
    'another producer id',
    await producer.initOnce({ producerId: producerId + 5000, producerEpoch }),
    'PRODUCER_FENCED',
  );
  stage.see('an id without an epoch', await producer.initOnce({ producerId }), 'INVALID_REQUEST');
});

agree('a transactional id and its timeout are checked', async (stage) => {
  const producer = await new TransactionalProducer(stage).locate();
  for (const transactionTimeoutMs of [0, 900_001]) {
    stage.see(
      `${transactionTimeoutMs} ms`,
      await producer.initOnce({ transactionTimeoutMs }),
      'INVALID_TRANSACTION_TIMEOUT',
    );
  }
  stage.see('empty id', await producer.initOnce({ transactionalId: '' }), 'INVALID_REQUEST');
  stage.see('described', await producer.describe(), 'TRANSACTIONAL_ID_NOT_FOUND');
  stage.see('empty id described', await producer.describe({ transactionalId: '' }), 'INVALID_REQUEST');
});

agree('only the coordinator answers for a transactional id', async (stage) => {
  const { topic, producer } = await setUp(stage);
  const group = await findGroup(stage);
  producer.coordinator = anotherBroker(producer.coordinator);
  stage.see('init', await producer.initOnce(), 'NOT_COORDINATOR');
  stage.see('add partition', await producer.add(topic), 'NOT_COORDINATOR');
  stage.see('add offsets', await producer.addOffsets(group), 'NOT_COORDINATOR');
  stage.see('end', await producer.endOnce(true), 'NOT_COORDINATOR');
  stage.see('describe', await producer.describe(), 'NOT_COORDINATOR');
});

agree('a producer id must be the one that its transactional id was given', async (stage) => {
  const { topic, producer } = await setUp(stage);
  const stranger = await new TransactionalProducer(stage, 'stranger').locate();
  producer.producerId += 5000;
  for (const [label, each] of Object.entries({ 'wrong id': producer, 'never initialised': stranger })) {
    stage.see(`${label}: add`, await each.add(topic), 'INVALID_PRODUCER_ID_MAPPING');
    stage.see(`${label}: end`, await each.endOnce(true), 'INVALID_PRODUCER_ID_MAPPING');
  }
});

agree('one unknown partition keeps all from being added', async (stage) => {
  const { topic, producer } = await setUp(stage);
  stage.see(
    'add',
    await producer.add(topic, { partitions: [0, 1] }),
    'OPERATION_NOT_ATTEMPTED UNKNOWN_TOPIC_OR_PARTITION',
  );
  stage.see('state', await producer.describe(), { transactionState: 'Empty' });
});

agree('the end of a transaction can be repeated but not reversed', async (stage) => {
  const { topic, producer } = await setUp(stage);
  for (const committed of [true, false])
    stage.see(`before any: ${committed}`, await producer.endOnce(committed), 'INVALID_TXN_STATE');
  for (const committed of [true, false]) {
    await producer.write(topic, ['a']);
    await producer.end(committed);
    stage.see(`repeated: ${committed}`, await producer.endOnce(committed), 'NONE');
    stage.see(`reversed: ${committed}`, await producer.endOnce(!committed), 'INVALID_TXN_STATE');
  }
});

agree('a transaction that outlasts its timeout is aborted', async (stage) => {
  const { topic, producer } = await setUp(stage, { transactionTimeoutMs: 2500 });
  await producer.write(topic, ['a', 'b']);
  await topic.fill(['plain']);
  stage.see('aborted', await producer.untilState('CompleteAbort'), { producerEpoch: 1 });
  stage.see('log', await topic.read(), ['0:a', '1:b', '2:plain', '3:ABORT']);
  stage.see('late write', await producer.produce(topic, ['c']), 'INVALID_PRODUCER_EPOCH');
  stage.see('late commit', await producer.endOnce(true));
  const { producerId, producerEpoch } = producer;
  stage.see('raising its own epoch', await producer.init({ producerId, producerEpoch }));
});

agree.inEveryVersionOf(
  [ListTransactions],
  'transactions are listed by state, producer, age and name',
  async (stage) => {
    const { topic, producer } = await setUp(stage);
    await producer.add(topic);
    const list = async (filters) => {
      const request = { stateFilters: [], producerIdFilters: [], ...filters };
      const { transactionStates, ...rest } = await stage.call(
        producer.coordinator,
        ListTransactions,
        request,
      );
      return {
        ...rest,
        found: transactionStates.filter((each) => each.transactionalId === producer.transactionalId),
      };
    };
    stage.see('all', await list({}), { found: [{ transactionState: 'Ongoing' }] });
    stage.see('its state', await list({ stateFilters: ['Ongoing', 'Asleep'] }), {
      unknownStateFilters: ['Asleep'],
      found: [{}],
    });
    stage.see('another state', await list({ stateFilters: ['Empty'] }), { found: [] });
    stage.see('its producer', await list({ producerIdFilters: [producer.producerId] }), { found: [{}] });
    stage.see('another producer', await list({ producerIdFilters: [producer.producerId + 5000] }), {
      found: [],
    });
    stage.see('older than an hour', await list({ durationFilter: 3_600_000 }));
    for (const pattern of ['.*pay.*', 'pay', '['])
      stage.see(pattern, await list({ transactionalIdPattern: pattern }));
  },
);
