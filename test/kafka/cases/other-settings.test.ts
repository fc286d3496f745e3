import { ErrorCode } from '../../../src/main/protocol/errors.ts';
import { DeleteTopics } from '../../../src/main/protocol/messages/delete-topics.ts';
import { alterConfigs, describeConfigs, metadata, reassign, topicResource } from '../steps/admin.ts';
import { ClassicMember } from '../steps/classic-member.ts';
import { settle, untilFenced } from '../steps/cluster.ts';
import { ConsumerMember } from '../steps/consumer-member.ts';
import { experiment, logAt, SAFE, stall, stopInTurn } from '../steps/experiment.ts';
import { findGroup } from '../steps/group.ts';
import { transactionalProducer } from '../steps/producer.ts';
import { createTopic } from '../steps/topic.ts';
import { referee } from '../support/referee.ts';

const agree = referee({
  exclusive: true,
  settings: {
    'auto.create.topics.enable': 'false',
    'delete.topic.enable': 'false',
    'auto.leader.rebalance.enable': 'true',
    'leader.imbalance.check.interval.seconds': '1',
    'replica.lag.time.max.ms': '1500',
    'broker.session.timeout.ms': '9000',
    'lab.eligible.leader.replicas.enable': 'false',
    'group.initial.rebalance.delay.ms': '1500',
    'log.retention.hours': '8760',
    'group.max.size': '2',
    'group.consumer.max.size': '1',
    'transactional.id.expiration.ms': '1500',
    'transaction.remove.expired.transaction.cleanup.interval.ms': '300',
  },
});

agree('with auto.create.topics.enable off, asking for a topic creates nothing', async (stage) => {
  const ask = () => metadata(stage, [{ name: stage.name('wanted') }], { allowAutoTopicCreation: true });
  await ask();
  await settle(stage);
  stage.see('asked again', await ask(), 'UNKNOWN_TOPIC_OR_PARTITION');
});

agree('with delete.topic.enable off, a topic cannot be deleted', async (stage) => {
  const { name } = await createTopic(stage);
  const request = () => ({ topics: [{ name }], topicNames: [name], timeoutMs: 30_000 });
  stage.see('delete', await stage.call(0, DeleteTopics, request()), 'TOPIC_DELETION_DISABLED');
  stage.see('in version 2', await stage.call(0, DeleteTopics, request(), { version: 2 }), 'INVALID_REQUEST');
});

agree('a new group waits for more members, and takes no more than its maximum', async (stage) => {
  const group = await findGroup(stage);
  const first = new ClassicMember(group, 'one').join();
  await group.untilState('PreparingRebalance', 1);
  await new ClassicMember(group, 'two').join();
  stage.see('first join', await first, { generationId: 1, members: [{}, {}] });
  stage.see('third join', await new ClassicMember(group, 'three').join(), 'GROUP_MAX_SIZE_REACHED');
});

agree('a KIP-848 group takes no more than its maximum', async (stage) => {
  const [topic, group] = await Promise.all([createTopic(stage), findGroup(stage)]);
  await new ConsumerMember(group, 'one').join([topic]);
  stage.see(
    'second join',
    await new ConsumerMember(group, 'two').joinOnce([topic]),
    'GROUP_MAX_SIZE_REACHED',
  );
});

agree('an idle transactional id is forgotten', async (stage) => {
  const producer = await transactionalProducer(stage);
  const described = await stage.until(
    () => producer.describe(),
    ({ errorCode }) => errorCode !== ErrorCode.NONE,
  );
  stage.see('described', described, 'TRANSACTIONAL_ID_NOT_FOUND');
  stage.see('end', await producer.endOnce(true), 'INVALID_PRODUCER_ID_MAPPING');
});

agree('the controller hands leadership back to the first replica by itself', async (stage) => {
  const topic = await createTopic(stage);
  await reassign(stage, topic, [1, 2, 0]);
  stage.see('handed back', await topic.untilLedBy(1), { replicaNodes: [1, 2, 0] });
});

agree('a follower leaves the ISR for lagging, and only where it has something to fetch', async (stage) => {
  const busy = await createTopic(stage, { name: 'busy' });
  const idle = await createTopic(stage, { name: 'idle' });
  for (const topic of [busy, idle]) await topic.fill(['a']);
  await stall(stage, 2);
  stage.see('write', await busy.produce(['b']), 'NONE');
  stage.see('busy', await busy.untilIsr(0, 1), { leaderEpoch: 0, offlineReplicas: [] });
  stage.see('idle', await idle.untilState(() => true), { isrNodes: [0, 1, 2] });
  await stage.start(2);
  stage.see('caught up', await busy.untilIsr(0, 1, 2), { leaderEpoch: 0 });
});

agree(
  'without eligible leader replicas, a leader that lost power takes a committed record from the rest',
  async (stage) => {
    const { topic, flushed } = await experiment(stage, { replicas: [[0, 2]] });
    stage.see('acknowledged', await topic.produce(['m']), 'NONE');
    await stopInTurn(stage, 2);
    await stage.powerOff(flushed, 0);
    await untilFenced(stage);
    stage.see('the ISR keeps its last member', await topic.untilState(() => true), {
      leaderId: -1,
      isrNodes: [0],
    });
    await stage.start(0, 2);
    stage.see('whole', await topic.untilIsr(0, 2), { leaderId: 0 });
    stage.see("the follower's log", await logAt(topic, 2, 3), SAFE);
  },
);

agree("a topic's retention from log.retention.hours is reported as a default", async (stage) => {
  const topic = topicResource(await createTopic(stage));
  await alterConfigs(stage, topic, [['DELETE', 'retention.ms', null]]);
  await settle(stage);
  stage.see('settings', await describeConfigs(stage, topic, ['retention.ms'], { includeSynonyms: true }), {
    configs: [{ value: '31536000000', configSource: 5 }],
  });
});
