import { ConsumerGroupDescribe } from '../../../../src/main/protocol/messages/consumer-group-describe.ts';
import { ConsumerGroupHeartbeat } from '../../../../src/main/protocol/messages/consumer-group-heartbeat.ts';
import { CreatePartitions } from '../../../../src/main/protocol/messages/create-partitions.ts';
import { LeaveGroup } from '../../../../src/main/protocol/messages/leave-group.ts';
import { settle } from '../../steps/cluster.ts';
import { ConsumerMember } from '../../steps/consumer-member.ts';
import { findGroup, Group } from '../../steps/group.ts';
import { createTopic, Topic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';
import type { Stage } from '../../support/stage.ts';

const agree = referee();

/** Its results are fixed, where those of the uniform assignor follow hash order. */
const RANGE = { serverAssignor: 'range' };

async function setUp(stage: Stage, partitionCount = 2) {
  const replicas = Array.from({ length: partitionCount }, () => [0]);
  const [topic, group] = await Promise.all([createTopic(stage, { replicas }), findGroup(stage)]);
  await settle(stage);
  const [one, two] = ['one', 'two'].map((name) => new ConsumerMember(group, name));
  return { topic, group, one, two };
}

const untilMembers = (group: Group, count: number, meanwhile: () => Promise<unknown>) =>
  group.stage.until(
    () => meanwhile().then(() => group.describeConsumers()),
    ({ members }) => members.length === count,
  );

agree.inEveryVersionOf(
  [ConsumerGroupHeartbeat, ConsumerGroupDescribe],
  'a lone consumer is given every partition',
  async (stage) => {
    const { topic, group, one } = await setUp(stage);
    stage.see('before', await group.describeConsumers(), 'GROUP_ID_NOT_FOUND');
    stage.see('join', await one.joinOnce([topic], { rackId: 'a' }), {
      errorCode: 'NONE',
      heartbeatIntervalMs: 500,
    });
    stage.see('told', await one.untilTold(2));
    stage.see('confirm', await one.confirm(), { assignment: null });
    stage.see('stable', await group.describeConsumers({ includeAuthorizedOperations: true }), {
      groupState: 'Stable',
    });
    stage.see('listed', await group.listed(), { groupType: 'consumer' });
    stage.see('described as classic', await group.describe(), 'GROUP_ID_NOT_FOUND');
    stage.see('leave', await one.leave(), { memberEpoch: -1 });
    stage.see('empty', await group.describeConsumers(), { groupState: 'Empty' });
  },
);

agree('version 0 lets the coordinator choose the member id', async (stage) => {
  const { topic, group } = await setUp(stage);
  const whole = {
    memberEpoch: 0,
    rebalanceTimeoutMs: 60_000,
    subscribedTopicNames: [topic.name],
    topicPartitions: [],
  };
  const join = (version: number) =>
    stage.call(
      group.coordinator,
      ConsumerGroupHeartbeat,
      { groupId: group.groupId, memberId: '', ...whole },
      { version },
    );
  stage.see('version 1', await join(1), 'INVALID_REQUEST');
  stage.see('version 0', (await join(0)).memberId.length, 22);
});

agree('a partition moves only once its owner has given it up', async (stage) => {
  const { topic, group, one, two } = await setUp(stage);
  await (await one.join([topic], RANGE)).confirm();
  await two.join([topic], RANGE);
  stage.see('the newcomer waits', two.partitionCount, 0);
  stage.see('the owner is told to give one up', await one.untilTold(1));
  stage.see('reconciling', await group.describeConsumers(), { groupState: 'Reconciling' });
  stage.see('the owner can still commit it', await one.commit(topic, 3, { partition: 1 }), 'NONE');
  stage.see('the newcomer still waits', await two.heartbeat(), { assignment: null });
  stage.see('the owner confirms', await one.confirm());
  stage.see('the newcomer is told', await two.heartbeat(), {
    assignment: { topicPartitions: [{ partitions: [1] }] },
  });
  stage.see('stable', await group.describeConsumers(), { groupState: 'Stable' });
});

agree('the uniform assignor balances, and moves no more than it must', async (stage) => {
  const { topic, group, one, two } = await setUp(stage, 6);
  const targets = async () => {
    const { members } = await group.describeConsumers();
    const sorted = members.toSorted((a, b) => a.memberId.localeCompare(b.memberId));
    return sorted.map(({ targetAssignment }) => targetAssignment.topicPartitions[0].partitions);
  };
  for (const member of [one, two]) await member.join([topic]);
  const before = await targets();
  await new ConsumerMember(group, 'zero').join([topic]);
  const after = await targets();
  stage.see(
    'shares',
    after.map(({ length }) => length),
    [2, 2, 2],
  );
  stage.see(
    'kept',
    before.map((owned, index) => owned.filter((each) => after[index].includes(each)).length),
    [2, 2],
  );
});

agree('what a leaving consumer owned goes to the rest', async (stage) => {
  const { topic, one, two } = await setUp(stage);
  for (const member of [one, two]) await member.join([topic], RANGE);
  await one.leave();
  stage.see('told', await two.untilTold(2), { assigned: [{ partitions: [0, 1] }] });
  stage.see('heartbeat after leaving', await one.heartbeat({ memberEpoch: 2 }), 'UNKNOWN_MEMBER_ID');
});

agree('new partitions, new topics and a new subscription are all taken up', async (stage) => {
  const { topic, one } = await setUp(stage, 1);
  await one.join([topic, new Topic(stage, stage.name('later'))]);
  const topics = [{ name: topic.name, count: 2, assignments: null }];
  await stage.call(0, CreatePartitions, { topics, timeoutMs: 30_000, validateOnly: false });
  stage.see('more partitions', await one.untilTold(2));
  const later = await createTopic(stage, { name: 'later' });
  stage.see('a topic appears', await one.untilTold(3));
  await one.heartbeat({ subscribedTopicNames: [later.name] });
  stage.see('subscription narrowed', await one.untilTold(1), { assigned: [{ topicId: '<id of later>' }] });
});

agree('the coordinator matches a pattern against whole topic names', async (stage) => {
  const { group, one } = await setUp(stage);
  await createTopic(stage, { name: 'orders-eu' });
  stage.see(
    'bad pattern',
    await one.joinOnce([], { subscribedTopicRegex: '[' }),
    'INVALID_REGULAR_EXPRESSION',
  );
  await one.joinOnce([], { subscribedTopicRegex: stage.name('ord.rs') });
  stage.see('told', (await one.untilTold(2)).assigned, [{ topicId: '<id of orders>' }]);
  const [{ subscribedTopicNames, subscribedTopicRegex }] = (await group.describeConsumers()).members;
  stage.see('described', { subscribedTopicNames, subscribedTopicRegex });
});

agree('a first heartbeat must be whole', async (stage) => {
  const { topic, group, one } = await setUp(stage);
  const flaws = {
    'no rebalance timeout': { rebalanceTimeoutMs: -1 },
    'no subscription': { subscribedTopicNames: null },
    'no list of partitions': { topicPartitions: null },
    'partitions owned already': { topicPartitions: [{ topicId: topic.id, partitions: [0] }] },
    'empty instance id': { instanceId: '' },
    'empty rack': { rackId: '' },
    'empty group id': { groupId: '' },
    'no such epoch': { memberEpoch: -3 },
    'static leave of a dynamic member': { memberEpoch: -2 },
  };
  for (const [label, flaw] of Object.entries(flaws))
    stage.see(label, await one.joinOnce([topic], flaw), 'INVALID_REQUEST');
  stage.see(
    'unknown assignor',
    await one.joinOnce([topic], { serverAssignor: 'sticky' }),
    'UNSUPPORTED_ASSIGNOR',
  );
  stage.see('unknown group', await one.heartbeat({ memberEpoch: 1 }), 'GROUP_ID_NOT_FOUND');
  stage.see('what the refusals left', await group.listed(), null);
});

agree('a wrong epoch is fenced, unless only a response was lost', async (stage) => {
  const { topic, one } = await setUp(stage);
  const other = await createTopic(stage, { name: 'other' });
  await one.join([topic]);
  const { memberEpoch, assigned: topicPartitions } = one;
  await one.heartbeat({ subscribedTopicNames: [topic.name, other.name] });
  await one.untilTold(3);
  stage.see('ahead', await one.heartbeat({ memberEpoch: 99 }), 'FENCED_MEMBER_EPOCH');
  stage.see('behind, owning who knows what', await one.heartbeat({ memberEpoch }), 'FENCED_MEMBER_EPOCH');
  stage.see('behind, owning what it may', await one.heartbeat({ memberEpoch, topicPartitions }), 'NONE');
  stage.see('starting over', await one.joinOnce([topic, other]), 'NONE');
});

agree("commits and offset fetches carry the member's epoch", async (stage) => {
  const { topic, group, one } = await setUp(stage);
  await one.join([topic]);
  const commitAt = (generationIdOrMemberEpoch: number) => one.commit(topic, 1, { generationIdOrMemberEpoch });
  stage.see('current', await commitAt(one.memberEpoch), 'NONE');
  stage.see('ahead', await commitAt(one.memberEpoch + 1), 'STALE_MEMBER_EPOCH');
  stage.see('from before it had the partition', await commitAt(0), 'STALE_MEMBER_EPOCH');
  stage.see('no member', await group.commit(topic, 1), 'UNKNOWN_MEMBER_ID');
  stage.see(
    'fetch, stale',
    await group.offsets(topic, { memberId: 'one', memberEpoch: 99 }),
    'STALE_MEMBER_EPOCH',
  );
  stage.see(
    'fetch, stranger',
    await group.offsets(topic, { memberId: 'two', memberEpoch: 1 }),
    'UNKNOWN_MEMBER_ID',
  );
  stage.see('fetch, admin', await group.offsets(topic), 'NONE');
  stage.see('deleting the offset', await group.deleteOffset(topic), 'GROUP_SUBSCRIBED_TO_TOPIC');
  stage.see('deleting the group', await group.delete(), 'NON_EMPTY_GROUP');
});

agree('an older epoch may commit a partition that the member has held since then', async (stage) => {
  const { topic, one } = await setUp(stage);
  const other = await createTopic(stage, { name: 'other' });
  await one.join([topic]);
  const older = { generationIdOrMemberEpoch: one.memberEpoch };
  await one.heartbeat({ subscribedTopicNames: [topic.name, other.name] });
  await one.untilTold(3);
  stage.see('held since', await one.commit(topic, 1, older), 'NONE');
  stage.see('given later', await one.commit(other, 1, older), 'STALE_MEMBER_EPOCH');
});

agree('a silent consumer is dropped when its session ends', async (stage) => {
  const { topic, group, one, two } = await setUp(stage);
  for (const member of [one, two]) await member.join([topic]);
  await untilMembers(group, 1, () => two.heartbeat());
  stage.see('the survivor', await two.untilTold(2));
  stage.see('the silent one', await one.heartbeat(), 'UNKNOWN_MEMBER_ID');
});

agree('a consumer that will not give a partition up is dropped', async (stage) => {
  const { topic, group, one, two } = await setUp(stage);
  await one.join([topic], { rebalanceTimeoutMs: 500 });
  await two.join([topic]);
  await untilMembers(group, 1, () => Promise.all([one.heartbeat(), two.heartbeat()]));
  stage.see('the stubborn one', await one.heartbeat(), 'UNKNOWN_MEMBER_ID');
});

agree(
  'a static consumer keeps its partitions while away, and its twin is refused until then',
  async (stage) => {
    const { topic, group, one, two } = await setUp(stage);
    const instance = { instanceId: 'pod' };
    await one.join([topic], instance);
    stage.see('twin', await two.joinOnce([topic], instance), 'UNRELEASED_INSTANCE_ID');
    stage.see('leave', await one.leave({ memberEpoch: -2, ...instance }), { memberEpoch: -2 });
    stage.see('while away', await group.describeConsumers(), { members: [{ memberEpoch: -2 }] });
    stage.see('successor', await two.joinOnce([topic], instance), {
      assignment: { topicPartitions: [{ partitions: [0, 1] }] },
    });
    stage.see('the old member', await one.heartbeat({ memberEpoch: 2, ...instance }), 'FENCED_INSTANCE_ID');
    const removal = await group.call(LeaveGroup, { members: [{ memberId: '', groupInstanceId: 'pod' }] });
    stage.see('removed by an admin', removal, 'NONE');
  },
);
