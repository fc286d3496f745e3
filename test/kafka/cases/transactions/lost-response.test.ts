import { AddPartitionsToTxn } from '../../../../src/main/protocol/messages/add-partitions-to-txn.ts';
import { EndTxn } from '../../../../src/main/protocol/messages/end-txn.ts';
import { Produce } from '../../../../src/main/protocol/messages/produce.ts';
import { transactionalProducer } from '../../steps/producer.ts';
import { batchOf } from '../../steps/records.ts';
import { createTopic, READ_COMMITTED } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';

const agree = referee();

// The requests of librdkafka 2.16 when it aborts while a batch whose response was lost awaits its retry. It drops the
// batch without raising its epoch, so the next batch has the same sequence numbers. The client loses those records.
agree.inEveryVersionOf(
  [Produce, AddPartitionsToTxn, EndTxn],
  'a batch that reuses the sequence numbers of an aborted one is acknowledged, and not written',
  async (stage) => {
    const [topic, producer] = await Promise.all([createTopic(stage), transactionalProducer(stage)]);
    const { transactionalId, producerId, producerEpoch } = producer;
    const identity = { producerId, producerEpoch, baseSequence: 0, transactional: true };
    const send = (records: string[]) => topic.produce(batchOf(records, identity), { transactionalId });
    await producer.add(topic);
    stage.see('the write whose response is lost', await send(['a', 'b']), { baseOffset: 0 });
    stage.see('abort', await producer.end(false), 'NONE');
    stage.see('add partition', await producer.add(topic), 'NONE');
    stage.see('a batch of another length', await send(['c']), 'OUT_OF_ORDER_SEQUENCE_NUMBER');
    stage.see('one of the same length', await send(['c', 'd']), { errorCode: 'NONE', baseOffset: 0 });
    stage.see('commit', await producer.end(true), 'NONE');
    stage.see('log', await topic.read(), ['0:a', '1:b', '2:ABORT', '3:COMMIT']);
    stage.see('read_committed', await topic.fetch(0, { isolationLevel: READ_COMMITTED }), {
      lastStableOffset: 4,
      abortedTransactions: [{ firstOffset: 0 }],
    });
  },
);
