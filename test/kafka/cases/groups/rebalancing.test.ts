import { ErrorCode } from '../../../../src/main/protocol/errors.ts';
import { LeaveGroup } from '../../../../src/main/protocol/messages/leave-group.ts';
import { ClassicMember, formGroup } from '../../steps/classic-member.ts';
import { findGroup } from '../../steps/group.ts';
import { createTopic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';
import type { Stage } from '../../support/stage.ts';

const agree = referee();

async function pair(stage: Stage, fields = {}) {
  const group = await findGroup(stage);
  const [one, two] = await formGroup(group, { one: {}, two: fields });
  return { group, one, two };
}

agree('a newcomer takes the group through both states of a rebalance', async (stage) => {
  const topic = await createTopic(stage);
  const group = await findGroup(stage);
  const [one] = await formGroup(group, { one: {} });
  const two = new ClassicMember(group, 'two');
  const joining = two.join();
  stage.see('rejoining', await group.untilState('PreparingRebalance', 2));
  stage.see('heartbeat while rejoining', await one.heartbeat(), 'REBALANCE_IN_PROGRESS');
  stage.see('sync while rejoining', await one.sync(), 'REBALANCE_IN_PROGRESS');
  stage.see('commit while rejoining', await one.commit(topic, 1), 'NONE');
  stage.see("the leader's join", await one.join(), { generationId: 2, members: [{}, {}] });
  stage.see("the newcomer's join", await joining, { leader: 'one-<uuid>', members: [] });
  stage.see('heartbeat while awaiting', await one.heartbeat(), 'NONE');
  stage.see('commit while awaiting', await one.commit(topic, 2), 'REBALANCE_IN_PROGRESS');
  const syncing = two.sync();
  await one.sync([one, two]);
  stage.see("the newcomer's sync", await syncing, { assignment: 'to two' });
  stage.see('stable', await group.describe({ includeAuthorizedOperations: true }), { groupState: 'Stable' });
});

agree('an old generation can neither heartbeat nor commit', async (stage) => {
  const topic = await createTopic(stage);
  const { one } = await pair(stage);
  one.generationId--;
  stage.see('heartbeat', await one.heartbeat(), 'ILLEGAL_GENERATION');
  stage.see('commit', await one.commit(topic, 1), 'ILLEGAL_GENERATION');
});

agree('a member that the leader leaves out gets an empty assignment', async (stage) => {
  const { group, one, two } = await pair(stage);
  const joining = one.join();
  await group.untilState('PreparingRebalance', 2);
  await Promise.all([joining, two.join()]);
  await one.sync([one]);
  stage.see('sync', await two.sync(), { errorCode: 'NONE', assignment: '' });
});

agree('a follower that rejoins unchanged starts no rebalance', async (stage) => {
  const { group, two } = await pair(stage);
  stage.see('join', await two.join(), { generationId: 2 });
  stage.see('group', await group.describe(), { groupState: 'Stable' });
});

agree('a follower that rejoins with new metadata starts one', async (stage) => {
  const { group, one, two } = await pair(stage);
  const joining = two.join({ protocols: [{ name: 'range', metadata: Buffer.from('changed') }] });
  await group.untilState('PreparingRebalance', 2);
  stage.see("the leader's join", await one.join(), { members: [{}, { metadata: 'changed' }] });
  stage.see("the follower's join", await joining, { generationId: 3 });
});

agree('a repeated join while awaiting the assignment gets the same answer', async (stage) => {
  const one = new ClassicMember(await findGroup(stage), 'one');
  await one.join();
  stage.see('again', await one.join(), { generationId: 1, members: [{}] });
});

agree('a join sends back the members that await their assignment', async (stage) => {
  const { group, one, two } = await pair(stage);
  const rejoining = one.join();
  await group.untilState('PreparingRebalance', 2);
  await Promise.all([rejoining, two.join()]);
  const syncing = two.sync();
  void new ClassicMember(group, 'three').join().catch(() => {});
  stage.see('sync', await syncing, 'REBALANCE_IN_PROGRESS');
});

agree('when the leader leaves, another member leads', async (stage) => {
  const { one, two } = await pair(stage);
  await one.leave();
  stage.see('heartbeat', await two.heartbeat(), 'REBALANCE_IN_PROGRESS');
  stage.see('join', await two.join(), { generationId: 3, leader: 'two-<uuid>' });
});

agree('emptying a group takes a generation', async (stage) => {
  const group = await findGroup(stage);
  const [one] = await formGroup(group, { one: {} });
  await one.leave();
  stage.see('next join', await new ClassicMember(group, 'two', { protocolType: 'connect' }).join(), {
    generationId: 3,
  });
});

agree('a dead member holds up the rebalance until its session ends', async (stage) => {
  const { group, one, two: ghost } = await pair(stage, { sessionTimeoutMs: 3000 });
  const startMs = performance.now();
  await ghost.heartbeat();
  const joining = new ClassicMember(group, 'two-again').join();
  await group.untilState('PreparingRebalance', 3);
  const members = [{ memberId: 'one-<uuid>' }, { memberId: 'two-again-<uuid>' }];
  stage.see("the leader's join", await one.join(), { members });
  await joining;
  stage.see('it took a session', performance.now() - startMs > 2900, true);
  stage.see("the dead member's heartbeat", await ghost.heartbeat(), 'UNKNOWN_MEMBER_ID');
});

agree('a session that ends starts a rebalance', async (stage) => {
  const { one } = await pair(stage, { sessionTimeoutMs: 2000 });
  const heartbeat = await stage.until(
    () => one.heartbeat(),
    ({ errorCode }) => errorCode !== ErrorCode.NONE,
  );
  stage.see('heartbeat', heartbeat, 'REBALANCE_IN_PROGRESS');
  stage.see('join', await one.join(), { members: [{}] });
});

agree('a member too busy to rejoin is dropped, and its commit fails', async (stage) => {
  const topic = await createTopic(stage);
  const group = await findGroup(stage);
  const [slow] = await formGroup(group, { slow: { rebalanceTimeoutMs: 2000 } });
  const next = new ClassicMember(group, 'next', { rebalanceTimeoutMs: 2000 });
  stage.see('join', await next.join(), { leader: 'next-<uuid>', members: [{}] });
  stage.see('late commit', await slow.commit(topic, 10), 'UNKNOWN_MEMBER_ID');
  stage.see('where the next member starts', await group.committed(topic), -1);
});

agree('a leader that never syncs is dropped', async (stage) => {
  const group = await findGroup(stage);
  await new ClassicMember(group, 'one', { rebalanceTimeoutMs: 1000 }).join();
  stage.see('group', await group.untilState('Empty', 0), 'NONE');
});

agree('one request removes many members, each with its own outcome', async (stage) => {
  const { group, one, two } = await pair(stage);
  const members = [one.memberId, 'stranger', two.memberId].map((memberId) => ({ memberId }));
  stage.see('leave', await group.call(LeaveGroup, { members }), 'UNKNOWN_MEMBER_ID');
  stage.see('group', await group.describe(), { groupState: 'Empty' });
});
