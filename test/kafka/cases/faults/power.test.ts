import { settle } from '../../steps/cluster.ts';
import { experiment, logAt, SAFE, stopInTurn } from '../../steps/experiment.ts';
import { createTopic } from '../../steps/topic.ts';
import { BROKER_IDS } from '../../support/apache-kafka.ts';
import { referee } from '../../support/referee.ts';

const agree = referee({ exclusive: true });

agree('the last replica standing loses what it had not synced, with unclean election off', async (stage) => {
  const { topic, flushed } = await experiment(stage, {
    replicas: [[0, 1]],
    configs: { 'min.insync.replicas': 1 },
  });
  await stopInTurn(stage, 1);
  await topic.fill(['m3', 'm4']);
  stage.see('committed and read', await topic.read(3), ['3:m3', '4:m4']);
  await stage.powerOff(flushed, 0);
  await stage.start(0);
  await topic.untilState(({ leaderEpoch }) => leaderEpoch > 1);
  stage.see('it leads again', await topic.untilLedBy(0));
  stage.see('log', await logAt(topic, 0, 3), SAFE);
});

agree('a leader that lost power waits for an eligible replica, which has the record', async (stage) => {
  const { topic, flushed } = await experiment(stage, { replicas: [[0, 2]] });
  await topic.fill(['m']);
  await stopInTurn(stage, 2);
  await stage.powerOff(flushed, 0);
  await stage.start(0);
  await settle(stage);
  stage.see('waiting', await topic.untilState(() => true), { leaderId: -1, eligibleLeaderReplicas: [2] });
  await stage.start(2);
  stage.see('whole', await topic.untilIsr(0, 2), { leaderId: 2 });
  stage.see('log', await logAt(topic, 0, 4), [...SAFE, '3:m']);
});

agree('three replicas do not save a record if all lose power, and flush.messages=1 does', async (stage) => {
  const { topic, flushed } = await experiment(stage);
  const synced = await createTopic(stage, { name: 'synced', configs: { 'flush.messages': 1 } });
  for (const each of [topic, synced]) await each.fill(['m']);
  await stage.powerOff(flushed, ...BROKER_IDS);
  await stage.start(...BROKER_IDS);
  await settle(stage);
  for (const each of [topic, synced]) await each.untilIsr(...BROKER_IDS);
  stage.see('not synced', await logAt(topic, 0, 3), SAFE);
  stage.see('synced', await logAt(synced, 0, 1), ['0:m']);
});
