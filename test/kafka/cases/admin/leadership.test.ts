import { AlterPartitionReassignments } from '../../../../src/main/protocol/messages/alter-partition-reassignments.ts';
import { ElectLeaders } from '../../../../src/main/protocol/messages/elect-leaders.ts';
import { ListPartitionReassignments } from '../../../../src/main/protocol/messages/list-partition-reassignments.ts';
import { elect, PREFERRED, reassign, reassignmentsOf, UNCLEAN } from '../../steps/admin.ts';
import { createTopic, EARLIEST, missingTopic, onBrokerZero, Topic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';
import type { Stage } from '../../support/stage.ts';

const agree = referee({ exclusive: true });

const settled = async (stage: Stage, topic: Topic, ...replicas: number[]) => {
  await topic.untilState(({ replicaNodes }) => `${replicaNodes}` === `${replicas}`);
  return topic.untilIsr(...replicas.toSorted());
};

agree.inEveryVersionOf(
  [ElectLeaders],
  'a preferred election hands the lead to the first replica',
  async (stage) => {
    const topic = await createTopic(stage);
    stage.see('in order already', await elect(stage, PREFERRED, topic), 'ELECTION_NOT_NEEDED');
    await reassign(stage, topic, [2, 1, 0]);
    stage.see('reordered', await settled(stage, topic, 2, 1, 0), { leaderId: 0 });
    stage.see('election', await elect(stage, PREFERRED, topic), 'NONE');
    stage.see('afterwards', await topic.untilLedBy(2));
    stage.see('unknown partition', await elect(stage, PREFERRED, topic, [5]), 'UNKNOWN_TOPIC_OR_PARTITION');
    stage.see(
      'unknown topic',
      await elect(stage, PREFERRED, missingTopic(stage)),
      'UNKNOWN_TOPIC_OR_PARTITION',
    );
  },
);

agree('an election for all partitions leaves out those in order', async (stage) => {
  const topic = await createTopic(stage, { replicas: onBrokerZero(2) });
  await reassign(stage, topic, [1, 0, 2], { partition: 1 });
  const request = { electionType: PREFERRED, topicPartitions: null, timeoutMs: 30_000 };
  const { replicaElectionResults } = await stage.call(0, ElectLeaders, request);
  const results = replicaElectionResults.filter((result) => result.topic === topic.name);
  stage.see('results', results, [{ partitionResult: [{ partitionId: 1, errorCode: 'NONE' }] }]);
});

agree('an unclean election is not held while there is a leader', async (stage) => {
  const topic = await createTopic(stage);
  stage.see('unclean', await elect(stage, UNCLEAN, topic), 'ELECTION_NOT_NEEDED');
  stage.see('unknown kind', await elect(stage, 7, topic), 'INVALID_REQUEST');
});

agree.inEveryVersionOf(
  [AlterPartitionReassignments],
  'a reassignment copies the log, then moves the lead',
  async (stage) => {
    const topic = await createTopic(stage, { replicas: [[0, 1]] });
    await topic.fill(['a', 'b']);
    stage.see('answer', await reassign(stage, topic, [2, 1]), 'NONE');
    stage.see('afterwards', await settled(stage, topic, 2, 1), { leaderId: 2 });
    await topic.untilLedBy(2);
    await topic.untilHighWatermark(2);
    stage.see('log', await topic.read(), ['0:a', '1:b']);
    stage.see('write at the old leader', await topic.produce(['c'], { broker: 0 }), 'NOT_LEADER_OR_FOLLOWER');
    await stage.until(
      () => topic.sizeBytes(0),
      (sizeBytes) => sizeBytes === undefined,
    );
  },
);

agree('a reassignment changes the replication factor either way', async (stage) => {
  const topic = await createTopic(stage, { replicas: [[0]] });
  await topic.fill(['a']);
  const forbidden = await reassign(stage, topic, [0, 1], { allowReplicationFactorChange: false });
  stage.see('unless forbidden', forbidden, 'INVALID_REPLICATION_FACTOR');
  await reassign(stage, topic, [0, 1, 2]);
  stage.see('grown', await settled(stage, topic, 0, 1, 2), { leaderId: 0 });
  await reassign(stage, topic, [0, 2]);
  stage.see('shrunk', await settled(stage, topic, 0, 2), { leaderId: 0 });
});

agree('a new replica starts where the leader does', async (stage) => {
  const topic = await createTopic(stage, { replicas: [[0]] });
  await topic.fill(['a', 'b', 'c']);
  await topic.deleteRecords(2);
  await reassign(stage, topic, [1]);
  await topic.untilLedBy(1);
  await topic.untilHighWatermark(3);
  stage.see('start', await topic.offsetAt(EARLIEST), { offset: 2 });
  stage.see('log', await topic.read(2), ['2:c']);
});

agree('a reassignment must name distinct, known brokers', async (stage) => {
  const topic = await createTopic(stage);
  for (const replicas of [[], [0, 0], [0, 7], [-1]]) {
    stage.see(`[${replicas}]`, await reassign(stage, topic, replicas), 'INVALID_REPLICA_ASSIGNMENT');
  }
  stage.see(
    'unknown partition',
    await reassign(stage, topic, [0], { partition: 3 }),
    'UNKNOWN_TOPIC_OR_PARTITION',
  );
  stage.see('unknown topic', await reassign(stage, missingTopic(stage), [0]), 'UNKNOWN_TOPIC_OR_PARTITION');
  stage.see('nothing to cancel', await reassign(stage, topic, null), 'NO_REASSIGNMENT_IN_PROGRESS');
  stage.see('no change', await reassign(stage, topic, [0, 1, 2]), 'NONE');
  stage.see('its epoch', await topic.untilLedBy(0), { leaderEpoch: 0 });
});

agree.inEveryVersionOf(
  [ListPartitionReassignments],
  'only reassignments under way are listed',
  async (stage) => {
    stage.see('idle topic', await reassignmentsOf(stage, await createTopic(stage)), {
      errorCode: 'NONE',
      topics: [],
    });
    stage.see('unknown topic', await reassignmentsOf(stage, missingTopic(stage)), { topics: [] });
  },
);
