import { ErrorCode } from '../../../../src/main/protocol/errors.ts';
import { TxnOffsetCommit } from '../../../../src/main/protocol/messages/txn-offset-commit.ts';
import { formGroup } from '../../steps/classic-member.ts';
import { ConsumerMember } from '../../steps/consumer-member.ts';
import { findGroup, Group } from '../../steps/group.ts';
import { transactionalProducer } from '../../steps/producer.ts';
import { createTopic, Topic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';
import type { Stage } from '../../support/stage.ts';

const agree = referee();

const STABLE = { requireStable: true };

async function setUp(stage: Stage) {
  const [topic, group, producer] = await Promise.all([
    createTopic(stage, { replicas: [[0], [0]] }),
    findGroup(stage),
    transactionalProducer(stage),
  ]);
  return { topic, group, producer };
}

const stableOffsets = (group: Group, topic: Topic) =>
  group.stage.until(
    () => group.offsets(topic, STABLE),
    ({ topics }) => topics[0].partitions[0].errorCode === ErrorCode.NONE,
  );
const holding = (committedOffset: number) => ({ topics: [{ partitions: [{ committedOffset }] }] });

agree.inEveryVersionOf([TxnOffsetCommit], 'offsets in a transaction count once it commits', async (stage) => {
  const { topic, group, producer } = await setUp(stage);
  await group.commit(topic, 2);
  await producer.addOffsets(group);
  stage.see(
    'commit',
    await producer.commitOffset(group, topic, 7, { committedMetadata: 'm', committedLeaderEpoch: 1 }),
    'NONE',
  );
  stage.see('pending', await group.offsets(topic), holding(2));
  stage.see(
    'pending, if stable',
    await group.offsets(topic, { ...STABLE, partitionIndexes: [0, 1] }),
    'UNSTABLE_OFFSET_COMMIT',
  );
  stage.see('all, if stable', await group.offsets(null, STABLE), 'UNSTABLE_OFFSET_COMMIT');
  await producer.end(true);
  stage.see('committed', await stableOffsets(group, topic), holding(7));
});

agree('offsets in an aborted transaction never count', async (stage) => {
  const { topic, group, producer } = await setUp(stage);
  await producer.addOffsets(group);
  await producer.commitOffset(group, topic, 7);
  stage.see('all, while pending', await group.offsets(null, STABLE), { topics: [] });
  await producer.end(false);
  stage.see('aborted', await stableOffsets(group, topic), holding(-1));
});

agree('of a plain commit and a transactional one, the later in the log wins', async (stage) => {
  const { topic, group, producer } = await setUp(stage);
  await producer.addOffsets(group);
  await producer.commitOffset(group, topic, 7);
  await group.commit(topic, 3);
  await producer.end(true);
  stage.see('committed', await stableOffsets(group, topic), holding(3));
});

agree("a transactional commit is checked against the group's membership", async (stage) => {
  const { topic, group, producer } = await setUp(stage);
  const [one] = await formGroup(group, { one: { groupInstanceId: 'pod' } });
  await producer.addOffsets(group);
  const commit = (fields) => producer.commitOffset(group, topic, 7, { ...one.identity, ...fields });
  stage.see('old generation', await commit({ generationIdOrMemberEpoch: 0 }), 'ILLEGAL_GENERATION');
  stage.see('stranger', await commit({ memberId: 'stranger', groupInstanceId: null }), 'UNKNOWN_MEMBER_ID');
  stage.see('twin', await commit({ memberId: 'stranger' }), 'FENCED_INSTANCE_ID');
  stage.see('unknown partition', await commit({ partition: 5 }), 'UNKNOWN_TOPIC_OR_PARTITION');
  stage.see('member', await commit({}), 'NONE');
  stage.see('no membership claimed', await producer.commitOffset(group, topic, 7), 'NONE');
});

agree("a transactional commit is checked against a KIP-848 member's epoch", async (stage) => {
  const { topic, group, producer } = await setUp(stage);
  const { memberEpoch } = await new ConsumerMember(group, 'one').join([topic]);
  await producer.addOffsets(group);
  const commitAt = (generationIdOrMemberEpoch: number) =>
    producer.commitOffset(group, topic, 7, { memberId: 'one', generationIdOrMemberEpoch });
  stage.see('wrong epoch', await commitAt(memberEpoch + 1), 'ILLEGAL_GENERATION');
  stage.see('right epoch', await commitAt(memberEpoch), 'NONE');
});

agree('a fenced producer cannot commit offsets', async (stage) => {
  const { topic, group, producer } = await setUp(stage);
  await producer.addOffsets(group);
  await producer.commitOffset(group, topic, 7);
  await transactionalProducer(stage);
  stage.see('commit', await producer.commitOffset(group, topic, 8), 'INVALID_PRODUCER_EPOCH');
  stage.see('offsets', await stableOffsets(group, topic), holding(-1));
});
