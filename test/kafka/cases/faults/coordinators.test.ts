import { ErrorCode } from '../../../../src/main/protocol/errors.ts';
import { formGroup } from '../../steps/classic-member.ts';
import { settle, untilFenced } from '../../steps/cluster.ts';
import { ConsumerMember } from '../../steps/consumer-member.ts';
import { stopInTurn } from '../../steps/experiment.ts';
import { findGroup } from '../../steps/group.ts';
import { TransactionalProducer, transactionalProducer } from '../../steps/producer.ts';
import { createTopic, READ_COMMITTED } from '../../steps/topic.ts';
import { BROKER_IDS } from '../../support/apache-kafka.ts';
import { referee } from '../../support/referee.ts';

const agree = referee({ exclusive: true });

agree('groups keep their members and offsets when their coordinator stops', async (stage) => {
  const topic = await createTopic(stage);
  // The two endings have the same hash, and so the same coordinator.
  const [classic, modern] = await Promise.all(['Aa', 'BB'].map((name) => findGroup(stage, name)));
  const [one, two] = await formGroup(classic, { one: {}, two: { groupInstanceId: 'pod' } });
  await one.commit(topic, 4);
  const three = await new ConsumerMember(modern, 'three').join([topic]);
  await three.commit(topic, 6);
  await stage.stop(classic.coordinator);
  await Promise.all([classic.locate(), modern.locate()]);
  stage.see('KIP-848 heartbeat', await three.heartbeat(), 'NONE');
  stage.see('KIP-848 group', await modern.describeConsumers(), { groupState: 'Stable' });
  stage.see('classic heartbeat', await two.heartbeat(), 'NONE');
  stage.see('classic group', await classic.describe(), { groupState: 'Stable', members: [{}, {}] });
  stage.see('offsets', [await classic.committed(topic), await modern.committed(topic)], [4, 6]);
  stage.see('commit', await one.commit(topic, 5), 'NONE');
});

agree('a transaction stays open when its coordinator stops, and commits at the next', async (stage) => {
  const [topic, group, producer] = await Promise.all([
    createTopic(stage),
    findGroup(stage),
    transactionalProducer(stage),
  ]);
  await producer.write(topic, ['a']);
  await producer.addOffsets(group);
  await producer.commitOffset(group, topic, 7);
  await stopInTurn(stage, producer.coordinator);
  await Promise.all([producer.locate(), group.locate()]);
  stage.see('open', await producer.describe(), { transactionState: 'Ongoing' });
  stage.see('commit', await producer.end(true), 'NONE');
  await topic.untilLedBy(stage.liveBrokers[0]);
  stage.see('log', await topic.read(0, { isolationLevel: READ_COMMITTED }), ['0:a', '1:COMMIT']);
  stage.see(
    'offset',
    await stage.until(
      () => group.committed(topic),
      (offset) => offset >= 0,
    ),
    7,
  );
});

agree('a coordinator whose partition is under min.insync.replicas takes no writes', async (stage) => {
  const [topic, group] = await Promise.all([createTopic(stage), findGroup(stage)]);
  await group.commit(topic, 4);
  await stage.stop(...BROKER_IDS.filter((id) => id !== group.coordinator));
  await untilFenced(stage);
  await settle(stage);
  const producer = await new TransactionalProducer(stage).locate();
  stage.see('reading an offset', await group.committed(topic), 4);
  const refusal = await stage.until(
    () => producer.initOnce(),
    ({ errorCode }) => errorCode !== ErrorCode.COORDINATOR_LOAD_IN_PROGRESS,
  );
  stage.see('starting a transactional producer', refusal, 'COORDINATOR_NOT_AVAILABLE');
  stage.see('commit', await group.commit(topic, 5), 'COORDINATOR_NOT_AVAILABLE');
});
