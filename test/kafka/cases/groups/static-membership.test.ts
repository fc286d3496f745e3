import { JoinGroup } from '../../../../src/main/protocol/messages/join-group.ts';
import { LeaveGroup } from '../../../../src/main/protocol/messages/leave-group.ts';
import { ClassicMember, formGroup, protocolsNamed } from '../../steps/classic-member.ts';
import { findGroup } from '../../steps/group.ts';
import { createTopic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';
import type { Stage } from '../../support/stage.ts';

const agree = referee();

const instance = (name: string, fields = {}) => ({ groupInstanceId: `pod-${name}`, ...fields });

async function staticPair(stage: Stage, fields = {}) {
  const group = await findGroup(stage);
  const [one, two] = await formGroup(group, { one: instance('one', fields), two: instance('two', fields) });
  return { group, one, two };
}

agree('a static member needs no round to get its id', async (stage) => {
  const one = new ClassicMember(await findGroup(stage), 'one', instance('one'));
  stage.see('join', await one.joinOnce(), { errorCode: 'NONE', memberId: 'pod-one-<uuid>' });
});

agree('a restarted static member gets its partitions back with no rebalance', async (stage) => {
  const { group, one } = await staticPair(stage);
  const restarted = new ClassicMember(group, 'restarted', instance('two'));
  stage.see('join', await restarted.join(), { generationId: 2 });
  stage.see('sync', await restarted.sync(), { assignment: 'to two' });
  stage.see("the other's heartbeat", await one.heartbeat(), 'NONE');
  stage.see('group', await group.describe());
});

agree('a restarted static leader is kept from assigning again', async (stage) => {
  const { group } = await staticPair(stage);
  for (const version of [8, 9]) {
    const fields = { sessionTimeoutMs: 60_000, protocolType: 'referee', protocols: protocolsNamed('range') };
    const request = {
      groupId: group.groupId,
      memberId: '',
      rebalanceTimeoutMs: 60_000,
      ...instance('one', fields),
    };
    const response = await stage.call(group.coordinator, JoinGroup, request, { version });
    const knowsItLeads = response.leader === response.memberId;
    stage.see(
      `version ${version}`,
      { ...response, knowsItLeads },
      { knowsItLeads: version === 9, skipAssignment: version === 9 },
    );
  }
});

agree('a second process with the same instance id fences the first', async (stage) => {
  const topic = await createTopic(stage);
  const { group, two } = await staticPair(stage);
  await new ClassicMember(group, 'twin', instance('two')).join();
  stage.see('heartbeat', await two.heartbeat(), 'FENCED_INSTANCE_ID');
  stage.see('sync', await two.sync(), 'FENCED_INSTANCE_ID');
  stage.see('commit', await two.commit(topic, 1), 'FENCED_INSTANCE_ID');
  stage.see('join', await two.join(), 'FENCED_INSTANCE_ID');
  stage.see('leave', await two.leave(), 'FENCED_INSTANCE_ID');
});

agree("a parked join is fenced by its member's twin", async (stage) => {
  const { group, one, two } = await staticPair(stage);
  const parked = one.join();
  await group.untilState('PreparingRebalance', 2);
  const twin = new ClassicMember(group, 'twin', instance('one')).join();
  stage.see('parked join', await parked, 'FENCED_INSTANCE_ID');
  await two.join();
  stage.see("the twin's join", await twin, { generationId: 3 });
});

agree('a static member that returns with another protocol starts a rebalance', async (stage) => {
  const group = await findGroup(stage);
  await formGroup(group, { one: instance('one', { protocols: protocolsNamed('range', 'sticky') }) });
  const restarted = new ClassicMember(group, 'one', instance('one', { protocols: protocolsNamed('sticky') }));
  stage.see('join', await restarted.join(), { generationId: 2, protocolName: 'sticky' });
});

agree('a static member that misses a rebalance stays in the group', async (stage) => {
  const { two } = await staticPair(stage, { rebalanceTimeoutMs: 2000 });
  const changed = { protocols: [{ name: 'range', metadata: Buffer.from('changed') }] };
  stage.see('join', await two.join(changed), { leader: 'pod-two-<uuid>', members: [{}, {}] });
});

agree('a static member is dropped when its session ends', async (stage) => {
  const group = await findGroup(stage);
  const [one] = await formGroup(group, { one: instance('one', { sessionTimeoutMs: 1500 }) });
  await group.untilState('Empty', 0);
  stage.see('join with the old id', await one.join(), 'UNKNOWN_MEMBER_ID');
});

agree('an admin removes a static member by its instance id', async (stage) => {
  const { group, one } = await staticPair(stage);
  const remove = (name: string) => group.call(LeaveGroup, { members: [{ memberId: '', ...instance(name) }] });
  stage.see('unknown instance', await remove('three'), 'UNKNOWN_MEMBER_ID');
  stage.see('known instance', await remove('two'), 'NONE');
  stage.see("the other's heartbeat", await one.heartbeat(), 'REBALANCE_IN_PROGRESS');
});
