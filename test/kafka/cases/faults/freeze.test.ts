import { elect, PREFERRED, reassign } from '../../steps/admin.ts';
import { experiment, logAt, SAFE, stall } from '../../steps/experiment.ts';
import { batchOf } from '../../steps/records.ts';
import { createTopic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';

const agree = referee({ exclusive: true });

agree('a write that timed out is in the log all the same, and its resend makes two', async (stage) => {
  const { topic } = await experiment(stage);
  await stall(stage, 1, 2);
  stage.see('write', await topic.produce(['m'], { timeoutMs: 200 }), 'REQUEST_TIMED_OUT');
  stage.see('meanwhile', await topic.read(), SAFE);
  stage.see('deleting records', await topic.deleteRecords(1, { timeoutMs: 200 }), 'REQUEST_TIMED_OUT');
  await stage.start(1, 2);
  stage.see('resend', await topic.produce(['m']), { baseOffset: 4 });
  stage.see('log', await topic.read(3), ['3:m', '4:m']);
});

agree('acks=all waits for the whole ISR, until a frozen follower is fenced', async (stage) => {
  const { topic } = await experiment(stage);
  const pair = await createTopic(stage, { name: 'pair', replicas: [[0, 2]] });
  await stall(stage, 2);
  stage.see('with two of three', await topic.produce(['m'], { timeoutMs: 300 }), 'REQUEST_TIMED_OUT');
  const [enough, tooFew] = await Promise.all([
    topic.produce(['n']),
    pair.produce(['n'], { timeoutMs: 6000 }),
  ]);
  stage.see('once it is fenced', enough, 'NONE');
  stage.see('where the ISR collapsed in mid-write', tooFew, 'REQUEST_TIMED_OUT');
  stage.see('without it', await topic.untilIsr(0, 1), { leaderEpoch: 0 });
  await stage.start(2);
  stage.see('thawed', await topic.untilIsr(0, 1, 2), { leaderEpoch: 0 });
  stage.see('the write that timed out', await logAt(pair, 2, 1), ['0:n']);
});

agree('a frozen leader is replaced, and follows when it thaws', async (stage) => {
  const { topic } = await experiment(stage);
  await stage.freeze(0);
  stage.see('replaced', await topic.untilLedBy(1), { leaderEpoch: 1, isrNodes: [1, 2] });
  await topic.fill(['m']);
  await stage.start(0);
  await topic.untilLedBy(1);
  stage.see('thawed', await topic.untilIsr(0, 1, 2), { leaderId: 1 });
  stage.see('its log', await logAt(topic, 0, 4), [...SAFE, '3:m']);
});

agree('a waiting write fails when its leader changes, and survives all the same', async (stage) => {
  const { topic } = await experiment(stage);
  await reassign(stage, topic, [1, 0, 2]);
  await stall(stage, 2);
  const waiting = topic.produce(['m']);
  await stage.until(
    () => topic.sizeBytes(1),
    (sizeBytes) => sizeBytes > 3 * batchOf(['s0']).length,
  );
  await elect(stage, PREFERRED, topic);
  stage.see('write', await waiting, 'NOT_LEADER_OR_FOLLOWER');
  await stage.start(2);
  stage.see('log', await logAt(topic, 1, 4), [...SAFE, '3:m']);
});
