import { DescribeProducers } from '../../../../src/main/protocol/messages/describe-producers.ts';
import { InitProducerId } from '../../../../src/main/protocol/messages/init-producer-id.ts';
import { INT_MAX } from '../../../../src/shared/settings/setting.ts';
import { moveLeader } from '../../steps/admin.ts';
import {
  idempotentProducer,
  newProducerId,
  producersOf,
  transactionalProducer,
} from '../../steps/producer.ts';
import { createTopic, missingTopic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';

const agree = referee();

agree.inEveryVersionOf([InitProducerId], 'each idempotent producer gets an id of its own', async (stage) => {
  stage.see('first', await newProducerId(stage), { producerId: '<producer 0>', producerEpoch: 0 });
  stage.see('second', await newProducerId(stage), { producerId: '<producer 1>', producerEpoch: 0 });
});

agree('a resend after a lost response is written twice, unless the producer is idempotent', async (stage) => {
  const topic = await createTopic(stage);
  await topic.fill(['plain', 'plain']);
  const send = await idempotentProducer(stage, topic);
  stage.see('first attempt', await send(0, ['once']), { baseOffset: 2 });
  stage.see('second attempt', await send(0, ['once']), { errorCode: 'NONE', baseOffset: 2 });
  stage.see('log', await topic.read(), ['0:plain', '1:plain', '2:once']);
});

agree('a restarted producer has a new id, so its resend is written twice', async (stage) => {
  const topic = await createTopic(stage);
  for (let life = 0; life < 2; life++) await (await idempotentProducer(stage, topic))(0, ['m']);
  stage.see('log', await topic.read(), ['0:m', '1:m']);
});

agree('only the last five batches are known as repeats', async (stage) => {
  const topic = await createTopic(stage);
  const send = await idempotentProducer(stage, topic);
  for (let sequence = 0; sequence < 6; sequence++) await send(sequence, ['a']);
  stage.see('fifth from last', await send(1, ['a']), { errorCode: 'NONE', baseOffset: 1 });
  stage.see('sixth from last', await send(0, ['a']), 'OUT_OF_ORDER_SEQUENCE_NUMBER');
});

agree('a repeat must span the same sequences', async (stage) => {
  const send = await idempotentProducer(stage, await createTopic(stage));
  await send(0, ['a', 'b']);
  stage.see('shorter', await send(0, ['a']), 'OUT_OF_ORDER_SEQUENCE_NUMBER');
  stage.see('overlapping', await send(1, ['b', 'c']), 'OUT_OF_ORDER_SEQUENCE_NUMBER');
  stage.see('other contents', await send(0, ['x', 'y']), { errorCode: 'NONE', baseOffset: 0 });
});

agree('a batch cannot overtake one that failed before it', async (stage) => {
  const topic = await createTopic(stage);
  const send = await idempotentProducer(stage, topic);
  await send(0, ['earlier']);
  stage.see('B before A', await send(2, ['B']), 'OUT_OF_ORDER_SEQUENCE_NUMBER');
  await send(1, ['A']);
  await send(2, ['B']);
  stage.see('log', await topic.read(), ['0:earlier', '1:A', '2:B']);
});

agree('a higher epoch starts at sequence 0 and fences the lower', async (stage) => {
  const send = await idempotentProducer(stage, await createTopic(stage));
  await send(0, ['a']);
  stage.see('continuing', await send(1, ['b'], { producerEpoch: 1 }), 'OUT_OF_ORDER_SEQUENCE_NUMBER');
  stage.see('from 0', await send(0, ['b'], { producerEpoch: 1 }), { baseOffset: 1 });
  stage.see('old epoch', await send(1, ['c']), 'INVALID_PRODUCER_EPOCH');
  stage.see("old epoch's repeat", await send(0, ['a']), 'INVALID_PRODUCER_EPOCH');
});

agree('an unknown producer may start at any sequence', async (stage) => {
  const topic = await createTopic(stage);
  await topic.fill(['a']);
  const send = await idempotentProducer(stage, topic);
  stage.see('first batch', await send(40, ['b']), 'NONE');
  stage.see('then a gap', await send(42, ['c']), 'OUT_OF_ORDER_SEQUENCE_NUMBER');
});

agree('even the first batch that a partition ever takes may have any sequence', async (stage) => {
  const send = await idempotentProducer(stage, await createTopic(stage));
  stage.see('first batch', await send(3, ['a']), 'NONE');
});

agree('sequences wrap from the largest int32 to 0', async (stage) => {
  const topic = await createTopic(stage);
  await topic.fill(['a']);
  const send = await idempotentProducer(stage, topic);
  stage.see('across the end', await send(INT_MAX, ['b', 'c']), 'NONE');
  stage.see('after it', await send(1, ['d']), { baseOffset: 3 });
});

agree('a batch with a producer id needs a sequence', async (stage) => {
  const send = await idempotentProducer(stage, await createTopic(stage));
  stage.see('write', await send(-1, ['a']), 'INVALID_RECORD');
});

agree('a new leader knows the repeats that the old one would', async (stage) => {
  const topic = await createTopic(stage);
  const send = await idempotentProducer(stage, topic);
  await send(0, ['a']);
  await send(1, ['b']);
  await moveLeader(stage, topic, 1);
  stage.see('repeat', await send(0, ['a']), { errorCode: 'NONE', baseOffset: 0 });
  stage.see('gap', await send(3, ['d']), 'OUT_OF_ORDER_SEQUENCE_NUMBER');
  stage.see('next', await send(2, ['c']), { baseOffset: 2 });
});

agree('a producer is remembered after its records are deleted', async (stage) => {
  const topic = await createTopic(stage);
  const send = await idempotentProducer(stage, topic);
  await send(0, ['a']);
  await topic.deleteRecords(1);
  stage.see('gap', await send(5, ['b']), 'OUT_OF_ORDER_SEQUENCE_NUMBER');
});

agree.inEveryVersionOf([DescribeProducers], 'any replica describes its producers', async (stage) => {
  const topic = await createTopic(stage, { replicas: [[0, 1]] });
  await (
    await idempotentProducer(stage, topic)
  )(0, ['a', 'b', 'c']);
  await (await transactionalProducer(stage)).write(topic, ['d']);
  const activeProducers = [{ currentTxnStartOffset: 3 }, { lastSequence: 2, currentTxnStartOffset: -1 }];
  stage.see('leader', await producersOf(stage, topic), { activeProducers });
  stage.see('follower', await producersOf(stage, topic, { broker: 1 }), { activeProducers });
  stage.see('no replica', await producersOf(stage, topic, { broker: 2 }), 'NOT_LEADER_OR_FOLLOWER');
  stage.see('unknown partition', await producersOf(stage, topic, { partition: 4 }));
  stage.see('unknown topic', await producersOf(stage, missingTopic(stage)), 'UNKNOWN_TOPIC_OR_PARTITION');
});
