import { CreateTopics } from '../../../../src/main/protocol/messages/create-topics.ts';
import { DescribeCluster } from '../../../../src/main/protocol/messages/describe-cluster.ts';
import { ListOffsets } from '../../../../src/main/protocol/messages/list-offsets.ts';
import { Metadata } from '../../../../src/main/protocol/messages/metadata.ts';
import { elect, metadata, PREFERRED, reassign, reassignmentsOf, UNCLEAN } from '../../steps/admin.ts';
import { settle } from '../../steps/cluster.ts';
import { experiment, logAt, SAFE, stopInTurn } from '../../steps/experiment.ts';
import { idempotentProducer, transactionalProducer } from '../../steps/producer.ts';
import { assigned, creatable, createTopic, LATEST, READ_COMMITTED, Topic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';

const agree = referee({ exclusive: true });

agree(
  'a stopping leader hands over to the next of its replicas, and returns as a follower',
  async (stage) => {
    const topic = await createTopic(stage, { replicas: [[0, 2, 1]] });
    const send = await idempotentProducer(stage, topic);
    await send(0, ['a']);
    await stopInTurn(stage, 0);
    stage.see('handed over', await topic.untilLedBy(2), {
      leaderEpoch: 1,
      isrNodes: [1, 2],
      offlineReplicas: [0],
    });
    stage.see('metadata', await metadata(stage, [{ name: topic.name }]), {
      brokers: [{ nodeId: 1 }, { nodeId: 2 }],
    });
    const { topics } = await stage.call(1, Metadata, { topics: [{ name: topic.name }] }, { version: 0 });
    stage.see('metadata, version 0', topics);
    stage.see('a resend', await send(0, ['a']), { baseOffset: 0 });
    stage.see('a new write', await send(1, ['b']), { baseOffset: 1 });
    stage.see("a consumer in the stopped broker's rack", await topic.fetch(0, { rackId: 'a' }), {
      preferredReadReplica: -1,
    });
    stage.see('preferred election', await elect(stage, PREFERRED, topic), 'PREFERRED_LEADER_NOT_AVAILABLE');
    await stage.start(0);
    stage.see('back', await topic.untilIsr(0, 1, 2), { leaderId: 2, leaderEpoch: 1 });
    stage.see('its log', await logAt(topic, 0, 2), ['0:a', '1:b']);
  },
);

agree('a lone replica is offline while stopped, and comes back with all that it knew', async (stage) => {
  const topic = await createTopic(stage, { replicas: [[2]] });
  const send = await idempotentProducer(stage, topic);
  await send(0, ['deleted', 'kept']);
  await topic.deleteRecords(1);
  const producer = await transactionalProducer(stage);
  await producer.write(topic, ['aborted']);
  await producer.end(false);
  await producer.write(topic, ['open']);
  await stopInTurn(stage, 2);
  stage.see('offline', await topic.untilState(({ leaderId }) => leaderId === -1), { leaderEpoch: 1 });
  stage.see('metadata', (await metadata(stage, [{ name: topic.name }])).topics, 'LEADER_NOT_AVAILABLE');
  stage.see('write elsewhere', await topic.produce(['a'], { broker: 0 }), 'NOT_LEADER_OR_FOLLOWER');
  stage.see('unclean election', await elect(stage, UNCLEAN, topic), 'ELIGIBLE_LEADERS_NOT_AVAILABLE');
  await stage.start(2);
  stage.see('online', await topic.untilLedBy(2), { leaderEpoch: 2 });
  const bounds = {
    logStartOffset: 1,
    lastStableOffset: 4,
    highWatermark: 5,
    abortedTransactions: [{ firstOffset: 2 }],
  };
  stage.see('log', await topic.fetch(1, { isolationLevel: READ_COMMITTED }), bounds);
  stage.see('a resend', await send(0, ['deleted', 'kept']), { baseOffset: 0 });
  stage.see('first epoch', await topic.epochEnd(0), { endOffset: 5 });
});

agree('a stopped broker still takes new replicas, and a reassignment waits for it', async (stage) => {
  const moving = await createTopic(stage, { name: 'moving', replicas: [[0, 1]] });
  await moving.fill(['a']);
  await stopInTurn(stage, 2);
  const cluster = await stage.call(0, DescribeCluster, {
    includeClusterAuthorizedOperations: false,
    includeFencedBrokers: true,
  });
  stage.see('brokers', cluster, { brokers: [{}, {}, { isFenced: true }] });

  const create = async (name: string, fields) => {
    const request = { topics: [creatable(stage, name, fields)], timeoutMs: 30_000 };
    const [{ errorCode, errorMessage }] = (await stage.call(0, CreateTopics, request)).topics;
    return { errorCode, errorMessage };
  };
  stage.see('three replicas', await create('wide', {}), 'NONE');
  const { replicaNodes, isrNodes } = await new Topic(stage, stage.name('wide')).untilState(() => true);
  stage.see(
    'their places',
    { itLeads: replicaNodes[0] === 2, isrNodes },
    { itLeads: false, isrNodes: [0, 1] },
  );
  stage.see(
    'only on the stopped broker',
    await create('narrow', assigned([2])),
    'INVALID_REPLICA_ASSIGNMENT',
  );

  await reassign(stage, moving, [2, 1]);
  const underWay = { topics: [{ partitions: [{ addingReplicas: [2], removingReplicas: [0] }] }] };
  stage.see('under way', await reassignmentsOf(stage, moving), underWay);
  stage.see('among all', await reassignmentsOf(stage, null), underWay);
  stage.see('cancel', await reassign(stage, moving, null), 'NONE');
  await settle(stage);
  stage.see('cancelled', await moving.untilLedBy(0));
  await reassign(stage, moving, [2, 1]);
  await stage.start(2);
  stage.see('done', await moving.untilLedBy(2), { replicaNodes: [2, 1] });
});

agree('below min.insync.replicas, acks=all is refused and the high watermark is frozen', async (stage) => {
  const { topic } = await experiment(stage);
  await stopInTurn(stage, 1, 2);
  stage.see('alone', await topic.untilIsr(0), { eligibleLeaderReplicas: [2] });
  await settle(stage);
  stage.see('acks=all', await topic.produce(['refused']), 'NOT_ENOUGH_REPLICAS');
  stage.see('acks=1', await topic.produce(['m'], { acks: 1 }), { baseOffset: 3 });
  stage.see('what consumers see', await topic.read(), SAFE);
  stage.see('above the high watermark', await topic.fetch(4), {
    errorCode: 'NONE',
    highWatermark: 3,
    records: [],
  });
  stage.see('deleting above it', await topic.deleteRecords(4), 'OFFSET_OUT_OF_RANGE');

  await stage.stop(0);
  await stage.start(0);
  stage.see('elected again', await topic.untilLedBy(0));
  stage.see('latest, before its epoch is reached', await topic.offsetAt(LATEST), 'OFFSET_NOT_AVAILABLE');
  const topics = [{ name: topic.name, partitions: [{ partitionIndex: 0, timestamp: LATEST }] }];
  stage.see(
    'in version 4',
    await stage.call(0, ListOffsets, { replicaId: -1, topics }, { version: 4 }),
    'LEADER_NOT_AVAILABLE',
  );

  await stage.start(1, 2);
  stage.see('whole', await topic.untilIsr(0, 1, 2), { eligibleLeaderReplicas: [] });
  stage.see('log', await logAt(topic, 0, 4), [...SAFE, '3:m']);
});
