import { setTimeout as sleep } from 'node:timers/promises';
import { Produce } from '../../../../src/main/protocol/messages/produce.ts';
import { CONTROLLER_ID } from '../../../../src/shared/cluster/spec.ts';
import { elect, metadata, UNCLEAN } from '../../steps/admin.ts';
import { settle, untilFenced } from '../../steps/cluster.ts';
import { experiment, logAt, SAFE, stall, stopInTurn } from '../../steps/experiment.ts';
import { referee } from '../../support/referee.ts';
import { SHORT_TIMERS } from '../../support/short-timers.ts';

const agree = referee({ exclusive: true });

agree(
  'a killed leader keeps its place for a session, and only acks=0 loses a write unawares',
  async (stage) => {
    const { topic } = await experiment(stage);
    await stage.freeze(0);
    stage.connection(0).post(Produce, topic.produceRequest(['unread'], { acks: 0 }));
    await stage.kill(0);
    stage.see('at first', await topic.untilState(() => true), { leaderId: 0, isrNodes: [0, 1, 2] });
    stage.see('a write', await stage.tryCall(0, Produce, topic.produceRequest(['m'])), {
      failure: 'disconnected',
    });
    stage.see('after its session', await topic.untilLedBy(1), { leaderEpoch: 1, isrNodes: [1, 2] });
    await topic.fill(['m']);
    await stage.start(0);
    stage.see('its log', await logAt(topic, 0, 4), [...SAFE, '3:m']);
  },
);

agree('acks=1 loses what the followers had not fetched when the leader died', async (stage) => {
  const { topic } = await experiment(stage);
  await stall(stage, 1, 2);
  stage.see('acknowledged', await topic.produce(['lost'], { acks: 1 }), { errorCode: 'NONE', baseOffset: 3 });
  await stage.kill(0);
  await stage.start(1, 2);
  await topic.untilLedBy(1);
  stage.see('its offset is used again', await topic.produce(['n']), { baseOffset: 3 });
  await stage.start(0);
  await topic.untilIsr(0, 1, 2);
  stage.see("the old leader's log", await logAt(topic, 0, 4), [...SAFE, '3:n']);
});

agree('with the ISR gone, only an eligible replica leads', async (stage) => {
  const { topic } = await experiment(stage);
  await stopInTurn(stage, 1, 2);
  stage.see('acknowledged', await topic.produce(['lost'], { acks: 1 }), { errorCode: 'NONE', baseOffset: 3 });
  await stage.kill(0);
  await stage.start(1);
  await untilFenced(stage);
  const waiting = { leaderId: -1, isrNodes: [], eligibleLeaderReplicas: [0, 2] };
  stage.see('the first back cannot lead', await topic.untilState(() => true), waiting);
  await stage.start(2);
  await topic.untilLedBy(2);
  stage.see('the eligible one does', await topic.untilIsr(1, 2), { eligibleLeaderReplicas: [] });
  await settle(stage);
  await topic.fill(['n']);
  await stage.start(0);
  await topic.untilIsr(0, 1, 2);
  stage.see("the old leader's log", await logAt(topic, 0, 4), [...SAFE, '3:n']);
});

agree('an unclean election loses committed records, and waiting for the leader does not', async (stage) => {
  const withUnclean = async (name: string, enabled: boolean) => {
    const configs = { 'min.insync.replicas': 1, 'unclean.leader.election.enable': enabled };
    return (await experiment(stage, { name, replicas: [[0, 1]], configs })).topic;
  };
  const all = await Promise.all([
    withUnclean('unclean', true),
    withUnclean('forced', false),
    withUnclean('patient', false),
  ]);
  const [unclean, forced, patient] = all;
  await stopInTurn(stage, 1);
  for (const topic of all) await topic.fill(['m3', 'm4']);
  stage.see('committed and read', await unclean.read(3), ['3:m3', '4:m4']);
  await stage.kill(0);
  await untilFenced(stage);
  await stage.start(1);

  stage.see('elected uncleanly', await unclean.untilLedBy(1), { leaderEpoch: 2, isrNodes: [1] });
  stage.see('a consumer that had read on', await unclean.fetch(5), 'OFFSET_OUT_OF_RANGE');
  stage.see('where it must go back to', await unclean.epochEnd(0), { endOffset: 3 });
  stage.see('an offset is used again', await unclean.produce(['n']), { baseOffset: 3 });
  stage.see('without the setting', await patient.untilState(() => true), { leaderId: -1 });
  stage.see("at an admin's request", await elect(stage, UNCLEAN, forced), 'NONE');
  await forced.untilLedBy(1);

  await stage.start(0);
  stage.see('the last known leader', (await patient.untilLedBy(0)).leaderEpoch, 2);
  for (const topic of all) await topic.untilIsr(0, 1);
  stage.see('unclean', await logAt(unclean, 0, 4), [...SAFE, '3:n']);
  // After cutting its log, Kafka's follower learns the high watermark only with the next record.
  await forced.fill(['n']);
  stage.see('forced', await logAt(forced, 0, 4), [...SAFE, '3:n']);
  stage.see('patient', await logAt(patient, 1, 5), [...SAFE, '3:m3', '4:m4']);
});

agree('without the controller, records flow and no leader is replaced', async (stage) => {
  const { topic } = await experiment(stage);
  await stage.kill(CONTROLLER_ID);
  stage.see('write', await topic.produce(['m']), 'NONE');
  stage.see('metadata', await metadata(stage, [{ name: topic.name }]), { controllerId: '<a broker>' });
  await stage.freeze(0);
  await sleep(Number(SHORT_TIMERS['broker.session.timeout.ms']) + 500);
  stage.see('a session after the leader froze', await topic.untilState(() => true), { leaderId: 0 });
  await stage.start(CONTROLLER_ID);
  stage.see('with the controller back', await topic.untilLedBy(1), { leaderEpoch: 1 });
  stage.see('log', await logAt(topic, 1, 4), [...SAFE, '3:m']);
});
