import { Produce } from '../../../../src/main/protocol/messages/produce.ts';
import { TxnOffsetCommit } from '../../../../src/main/protocol/messages/txn-offset-commit.ts';
import { findGroup } from '../../steps/group.ts';
import { transactionalProducer } from '../../steps/producer.ts';
import { createTopic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';

// Kafka verifies concurrent writes in one request, and words every refusal for the version of one of them.
const agree = referee({ exclusive: true });

agree.inEveryVersionOf(
  [Produce],
  'a transactional write needs its partition in an open transaction',
  async (stage) => {
    const [topic, producer] = await Promise.all([
      createTopic(stage, { replicas: [[0]] }),
      transactionalProducer(stage),
    ]);
    const refusal = stage.version(Produce) < 11 ? 'INVALID_TXN_STATE' : 'TRANSACTION_ABORTABLE';
    stage.see('before adding', await producer.produce(topic, ['a']), refusal);
    await producer.write(topic, ['a']);
    await producer.end(true);
    stage.see('after the commit', await producer.produce(topic, ['late']), refusal);
  },
);

agree.inEveryVersionOf(
  [TxnOffsetCommit],
  'a transactional commit needs its group in an open transaction',
  async (stage) => {
    const [topic, group, producer] = await Promise.all([
      createTopic(stage),
      findGroup(stage),
      transactionalProducer(stage),
    ]);
    const refusal = stage.version(TxnOffsetCommit) < 4 ? 'INVALID_TXN_STATE' : 'TRANSACTION_ABORTABLE';
    stage.see('before adding', await producer.commitOffset(group, topic, 7), refusal);
  },
);
