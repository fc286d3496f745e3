import { ConsumerProtocolAssignment } from '../../../../src/main/protocol/consumer-protocol.ts';
import { ClassicMember, formGroup, subscribedTo } from '../../steps/classic-member.ts';
import { ConsumerMember } from '../../steps/consumer-member.ts';
import { findGroup, Group } from '../../steps/group.ts';
import { createTopic, Topic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';
import type { Stage } from '../../support/stage.ts';

const agree = referee();

async function setUp(stage: Stage) {
  const [topic, group] = await Promise.all([createTopic(stage, { replicas: [[0], [0]] }), findGroup(stage)]);
  return { topic, group, modern: new ConsumerMember(group, 'modern') };
}

const owning = (topic: Topic, ...partitions: number[]) => [{ topic: topic.name, partitions }];

/** A classic consumer that owns both partitions. */
async function classicOwner(group: Group, topic: Topic) {
  const classic = new ClassicMember(group, 'classic', subscribedTo(topic));
  await classic.join();
  const assignment = ConsumerProtocolAssignment.encode({ assignedPartitions: owning(topic, 0, 1) });
  await classic.sync([], { assignments: [{ memberId: classic.memberId, assignment }] });
  return classic;
}

agree('an empty group changes protocol either way, and keeps its offsets', async (stage) => {
  const { topic, group, modern } = await setUp(stage);
  const classic = await classicOwner(group, topic);
  await classic.commit(topic, 4);
  stage.see('described as KIP-848', await group.describeConsumers(), 'GROUP_ID_NOT_FOUND');
  await classic.leave();
  await modern.join([topic]);
  stage.see('upgraded', await group.describeConsumers(), 'NONE');
  await modern.leave();
  stage.see('downgraded', (await classicOwner(group, topic)).generationId);
  stage.see('listed', await group.listed(), { groupType: 'classic' });
  stage.see('offset', await group.committed(topic), 4);
});

agree('a group of another protocol type cannot be upgraded', async (stage) => {
  const { topic, group, modern } = await setUp(stage);
  await formGroup(group, { worker: {} });
  stage.see('join', await modern.joinOnce([topic]), 'GROUP_ID_NOT_FOUND');
});

agree('a live classic group takes in a KIP-848 member, and goes back when it leaves', async (stage) => {
  const { topic, group, modern } = await setUp(stage);
  const classic = await classicOwner(group, topic);
  await modern.join([topic], { serverAssignor: 'range' });
  stage.see('mixed', await group.describeConsumers(), { members: [{ memberType: 0 }, { memberType: 1 }] });
  stage.see('classic heartbeat', await classic.heartbeat(), 'REBALANCE_IN_PROGRESS');
  stage.see('classic join', await classic.join(), { errorCode: 'NONE', leader: '' });
  const { assignedPartitions } = ConsumerProtocolAssignment.decode((await classic.sync()).assignment);
  stage.see('classic assignment', assignedPartitions, [{ partitions: [0] }]);
  stage.see('KIP-848 assignment', await modern.untilTold(1));
  stage.see('classic commit', await classic.commit(topic, 2), 'NONE');
  await modern.leave();
  stage.see('afterwards', await group.listed(), { groupType: 'classic' });
  stage.see('classic heartbeat afterwards', await classic.heartbeat(), 'REBALANCE_IN_PROGRESS');
});
