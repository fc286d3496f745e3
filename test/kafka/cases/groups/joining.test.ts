import { DescribeGroups } from '../../../../src/main/protocol/messages/describe-groups.ts';
import { FindCoordinator } from '../../../../src/main/protocol/messages/find-coordinator.ts';
import { Heartbeat } from '../../../../src/main/protocol/messages/heartbeat.ts';
import { JoinGroup } from '../../../../src/main/protocol/messages/join-group.ts';
import { LeaveGroup } from '../../../../src/main/protocol/messages/leave-group.ts';
import { OffsetFetch } from '../../../../src/main/protocol/messages/offset-fetch.ts';
import { SyncGroup } from '../../../../src/main/protocol/messages/sync-group.ts';
import { ClassicMember, formGroup, protocolsNamed } from '../../steps/classic-member.ts';
import { describeTopics } from '../../steps/cluster.ts';
import { ConsumerMember } from '../../steps/consumer-member.ts';
import { anotherBroker, GROUP_KEY, isReady, TRANSACTION_KEY } from '../../steps/coordinator.ts';
import { findGroup, Group } from '../../steps/group.ts';
import { createTopic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';

const agree = referee();

agree.inEveryVersionOf(
  [FindCoordinator],
  "a key's coordinator leads the partition that the key hashes to",
  async (stage) => {
    const kinds = [
      { keyType: GROUP_KEY, topic: '__consumer_offsets' },
      { keyType: TRANSACTION_KEY, topic: '__transaction_state' },
    ].slice(0, stage.version(FindCoordinator) === 0 ? 1 : 2);
    // Java's hashCode of each: positive, negative, from beyond ASCII, and the lowest int32, which counts as 0.
    const hashes = { test01: 877_171_181, 'my-group': 1_906_497_762, 订单: 1_129_459, polygenelubricants: 0 };
    for (const { keyType, topic } of kinds) {
      for (const [key, hash] of Object.entries(hashes)) {
        const find = async () => {
          const response = await stage.call(1, FindCoordinator, { key, keyType, coordinatorKeys: [key] });
          return response.coordinators[0] ?? response;
        };
        const { nodeId, host, port, errorCode } = await stage.until(find, isReady);
        const [{ partitions }] = await describeTopics(stage, 1, [topic]);
        const { leaderId } = partitions.find(
          ({ partitionIndex }) => partitionIndex === hash % partitions.length,
        );
        const isLeader = nodeId === leaderId && `${host}:${port}` === stage.address(leaderId);
        stage.see(`${key} in ${topic}`, { errorCode, isLeader }, { isLeader: true });
      }
    }
  },
);

agree('one request finds many coordinators, of a known kind', async (stage) => {
  await findGroup(stage);
  const find = (keyType: number) =>
    stage.call(0, FindCoordinator, { keyType, coordinatorKeys: ['a', 'b', ''] });
  const { coordinators } = await stage.until(
    () => find(GROUP_KEY),
    (found) => found.coordinators.every(isReady),
  );
  stage.see(
    'groups',
    coordinators.map(({ key, errorCode }) => ({ key, errorCode })),
    'NONE',
  );
  const [{ errorCode, nodeId }] = (await find(9)).coordinators;
  stage.see('unknown kind', { errorCode, nodeId }, 'INVALID_REQUEST');
});

agree.inEveryVersionOf(
  [JoinGroup, SyncGroup, Heartbeat, LeaveGroup, DescribeGroups],
  'a lone member joins, syncs, heartbeats and leaves',
  async (stage) => {
    const group = await findGroup(stage);
    const one = new ClassicMember(group, 'one');
    if (stage.version(JoinGroup) >= 4) stage.see('without an id', await one.joinOnce(), 'MEMBER_ID_REQUIRED');
    stage.see('join', await one.joinOnce(), { generationId: 1, leader: 'one-<uuid>' });
    stage.see('awaiting the assignment', await group.untilState('CompletingRebalance', 1));
    stage.see('sync', await one.sync([one]), { assignment: 'to one' });
    stage.see('stable', await group.describe(), { groupState: 'Stable' });
    stage.see('heartbeat', await one.heartbeat(), 'NONE');
    stage.see('leave', await one.leave(), 'NONE');
    stage.see('empty', await group.describe(), { groupState: 'Empty' });
    stage.see('heartbeat after leaving', await one.heartbeat(), 'UNKNOWN_MEMBER_ID');
    stage.see('leaving again', await one.leave(), 'UNKNOWN_MEMBER_ID');
    stage.see('joining with the old id', await one.joinOnce(), 'UNKNOWN_MEMBER_ID');
  },
);

agree.inEveryVersionOf(
  [JoinGroup, SyncGroup, Heartbeat, LeaveGroup, DescribeGroups],
  'a group that does not exist has no members',
  async (stage) => {
    const group = await findGroup(stage);
    const stranger = new ClassicMember(group, 'stranger');
    stranger.memberId = 'stranger';
    stage.see('join', await stranger.joinOnce(), 'UNKNOWN_MEMBER_ID');
    stage.see('sync', await stranger.sync(), 'UNKNOWN_MEMBER_ID');
    stage.see('heartbeat', await stranger.heartbeat(), 'UNKNOWN_MEMBER_ID');
    stage.see('leave', await stranger.leave(), 'UNKNOWN_MEMBER_ID');
    const errorCode = stage.version(DescribeGroups) < 6 ? 'NONE' : 'GROUP_ID_NOT_FOUND';
    stage.see('describe', await group.describe(), { errorCode, groupState: 'Dead' });
  },
);

agree.inEveryVersionOf(
  [JoinGroup, OffsetFetch],
  'only the coordinator answers for a group',
  async (stage) => {
    const topic = await createTopic(stage, { replicas: [[0]] });
    const group = await findGroup(stage);
    group.coordinator = anotherBroker(group.coordinator);
    const one = new ClassicMember(group, 'one');
    const answers = {
      join: await one.joinOnce(),
      sync: await one.sync(),
      heartbeat: await one.heartbeat(),
      leave: await one.leave(),
      commit: await one.commit(topic, 1),
      offsets: await group.offsets(topic),
      describe: await group.describe(),
      describeConsumers: await group.describeConsumers(),
      consumerHeartbeat: await new ConsumerMember(group, 'two').joinOnce([topic]),
      deleteOffset: await group.deleteOffset(topic),
      delete: await group.delete(),
    };
    for (const [label, answer] of Object.entries(answers)) stage.see(label, answer, 'NOT_COORDINATOR');
  },
);

agree('a group needs an id', async (stage) => {
  const group = await new Group(stage, '').locate();
  const one = new ClassicMember(group, 'one');
  stage.see('join', await one.joinOnce(), 'INVALID_GROUP_ID');
  stage.see('sync', await one.sync(), 'INVALID_GROUP_ID');
  stage.see('heartbeat', await one.heartbeat(), 'INVALID_GROUP_ID');
  stage.see('leave', await one.leave(), 'INVALID_GROUP_ID');
  stage.see('describe', await group.describe());
  stage.see('delete', await group.delete());
  stage.see('describe consumers', await group.describeConsumers());
});

agree("a session timeout must lie within the broker's bounds", async (stage) => {
  const one = new ClassicMember(await findGroup(stage), 'one');
  for (const sessionTimeoutMs of [499, 1_800_001]) {
    stage.see(`${sessionTimeoutMs}`, await one.joinOnce({ sessionTimeoutMs }), 'INVALID_SESSION_TIMEOUT');
  }
});

agree('a member must share a protocol with the group', async (stage) => {
  const group = await findGroup(stage);
  const join = (fields) => new ClassicMember(group, 'two', fields).join();
  stage.see('no protocols', await join({ protocols: [] }), 'INCONSISTENT_GROUP_PROTOCOL');
  stage.see('no type', await join({ protocolType: '' }), 'INCONSISTENT_GROUP_PROTOCOL');
  await formGroup(group, { one: {} });
  stage.see('another type', await join({ protocolType: 'connect' }), 'INCONSISTENT_GROUP_PROTOCOL');
  stage.see(
    'another protocol',
    await join({ protocols: protocolsNamed('sticky') }),
    'INCONSISTENT_GROUP_PROTOCOL',
  );
  stage.see('the group', await group.describe(), { groupState: 'Stable' });
});

agree('the members vote among the protocols that all of them have', async (stage) => {
  const group = await findGroup(stage);
  await formGroup(group, {
    one: { protocols: protocolsNamed('own', 'range', 'sticky') },
    two: { protocols: protocolsNamed('sticky', 'range') },
    three: { protocols: protocolsNamed('own', 'sticky', 'range') },
  });
  stage.see('group', await group.describe(), { protocolData: 'sticky' });
});

agree('a member that was given an id is not yet in the group, and can leave', async (stage) => {
  const group = await findGroup(stage);
  const one = new ClassicMember(group, 'one');
  await one.joinOnce();
  stage.see('group', await group.untilState('Empty', 0));
  stage.see('heartbeat', await one.heartbeat(), 'UNKNOWN_MEMBER_ID');
  stage.see('leave', await one.leave(), 'NONE');
  stage.see('join', await one.joinOnce(), 'UNKNOWN_MEMBER_ID');
});

agree('a sync must name the generation and the protocol', async (stage) => {
  const one = new ClassicMember(await findGroup(stage), 'one');
  await one.join();
  stage.see('generation', await one.sync([one], { generationId: 2 }), 'ILLEGAL_GENERATION');
  stage.see('type', await one.sync([one], { protocolType: 'connect' }), 'INCONSISTENT_GROUP_PROTOCOL');
  stage.see('name', await one.sync([one], { protocolName: 'sticky' }), 'INCONSISTENT_GROUP_PROTOCOL');
  stage.see('right', await one.sync([one], { protocolType: 'referee', protocolName: 'range' }), 'NONE');
  stage.see('once more', await one.sync(), { assignment: 'to one' });
});
