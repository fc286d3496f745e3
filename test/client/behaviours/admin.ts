import { expect } from 'vitest';
import { failureOf, texts, valuesOf, type Behaviours } from '../bench.ts';

export const ADMIN: Behaviours = {
  *'describes the live brokers with their racks'({ admin }) {
    const { brokers, clusterId } = yield* admin.describeCluster();
    expect(brokers.map(({ nodeId, rack }) => `${nodeId}${rack}`)).toEqual(['0a', '1b', '2c']);
    expect(clusterId).toHaveLength(22);
  },

  *'creates, grows and deletes a topic'(bench) {
    const { admin, name } = bench;
    yield* admin.createTopics([{ name, assignment: [[1, 2]] }]);
    yield* admin.createPartitions(name, 2, [[2, 0]]);
    yield* bench.awaitPartitions(name, 2);
    const [topic] = yield* admin.describeTopics([name]);
    expect(topic.partitions).toMatchObject([
      { partition: 0, leader: 1, replicas: [1, 2], isr: [1, 2], elr: [] },
      { partition: 1, leader: 2, replicas: [2, 0], isr: [2, 0], elr: [] },
    ]);
    expect(yield* admin.listTopics()).toContainEqual({ name, topicId: topic.topicId, isInternal: false });

    yield* admin.deleteTopics([name]);
    const error = yield* bench.eventually(() => failureOf(admin.describeTopics([name])));
    expect(error.code).toBe('UNKNOWN_TOPIC_OR_PARTITION');
  },

  *"throws a refusal at once, in the broker's words"(bench) {
    const { admin, name } = bench;
    yield* bench.topic(2);
    expect(yield* failureOf(admin.createTopics([{ name }]))).toMatchObject({
      code: 'TOPIC_ALREADY_EXISTS',
      message: `Topic '${name}' already exists.`,
    });
    const refusals = {
      INVALID_REPLICATION_FACTOR: admin.createTopics([{ name: `${name}-wide`, replicationFactor: 4 }]),
      INVALID_TOPIC_EXCEPTION: admin.createTopics([{ name: 'no spaces' }]),
      INVALID_PARTITIONS: admin.createPartitions(name, 1),
      INVALID_CONFIG: admin.alterConfigs({ type: 'topic', name }, { 'retention.ms': 'soon' }),
      UNKNOWN_TOPIC_OR_PARTITION: admin.deleteTopics([`${name}-missing`]),
      GROUP_ID_NOT_FOUND: admin.describeGroup(name),
    };
    for (const [code, call] of Object.entries(refusals)) expect((yield* failureOf(call)).code).toBe(code);
  },

  *'sets a topic setting and takes it back to its default'(bench) {
    const resource = { type: 'topic', name: bench.name } as const;
    function* expectRetention(value, source) {
      const entries = yield* bench.admin.describeConfigs(resource);
      expect(entries.find(({ name }) => name === 'retention.bytes')).toMatchObject({ value, source });
    }
    yield* bench.topic();
    yield* bench.admin.alterConfigs(resource, { 'retention.bytes': '5000' });
    yield* bench.eventually(() => expectRetention('5000', 'DYNAMIC_TOPIC_CONFIG'));
    yield* bench.admin.alterConfigs(resource, { 'retention.bytes': null });
    yield* bench.eventually(() => expectRetention('-1', 'DEFAULT_CONFIG'));
  },

  *'asks a broker itself for its settings'({ admin }) {
    const entries = yield* admin.describeConfigs({ type: 'broker', name: '2' });
    expect(entries.find(({ name }) => name === 'min.insync.replicas').value).toBe('2');
  },

  *'finds offsets by position and by time, and deletes records'(bench) {
    const partitions = yield* bench.topic(2);
    const producer = bench.producer();
    const baseMs = bench.clock.wallMs();
    for (const [index, value] of texts(0, 4).entries())
      yield* producer.sendAndWait({ ...partitions[1], value, timestampMs: baseMs + 10 * index });
    function* offsets(spec) {
      return (yield* bench.admin.listOffsets(partitions, spec)).map(({ offset }) => offset);
    }
    expect(yield* offsets('latest')).toEqual([0, 4]);
    expect(yield* offsets(baseMs + 11)).toEqual([-1, 2]);

    expect(yield* bench.admin.deleteRecords([{ ...partitions[1], offset: 3 }])).toEqual([
      { ...partitions[1], offset: 3 },
    ]);
    expect(yield* offsets('earliest')).toEqual([0, 3]);
    expect(valuesOf(yield* bench.read(partitions))).toEqual(['3']);
  },

  *'moves replicas, and hands leadership to the preferred one'(bench) {
    const { admin, name } = bench;
    const partition = { topic: name, partition: 0 };
    function* expectPartition(expected) {
      expect((yield* admin.describeTopics([name]))[0].partitions[0]).toMatchObject(expected);
    }
    yield* admin.createTopics([{ name, assignment: [[0, 1]] }]);
    yield* admin.alterReassignments([{ ...partition, replicas: [2, 0] }]);
    yield* bench.eventually(() => expectPartition({ replicas: [2, 0], leader: 0 }));
    expect((yield* admin.listReassignments()).filter(({ topic }) => topic === name)).toEqual([]);

    expect(yield* admin.electLeaders('preferred', [partition])).toEqual([{ ...partition, error: undefined }]);
    yield* bench.eventually(() => expectPartition({ leader: 2 }));
    expect((yield* admin.electLeaders('preferred', [partition]))[0].error.code).toBe('ELECTION_NOT_NEEDED');
  },

  *'changes and deletes a group only while it has no members'(bench) {
    const { admin, name } = bench;
    const partitions = yield* bench.topic(2);
    const offsets = partitions.map((partition) => ({ ...partition, offset: 7 }));
    const member = bench.member({ 'client.id': 'billing' });
    yield* bench.eventually(() => expect(member.held()).toHaveLength(2));
    expect(yield* admin.describeGroup(name)).toMatchObject({
      type: 'classic',
      state: 'Stable',
      assignor: 'range',
      members: [{ clientId: 'billing', assignment: partitions }],
    });
    expect(yield* admin.listGroups()).toContainEqual({
      groupId: name,
      protocolType: 'consumer',
      groupState: 'Stable',
      groupType: 'classic',
    });
    expect((yield* failureOf(admin.alterGroupOffsets(name, offsets))).code).toBe('NON_EMPTY_GROUP');
    expect((yield* failureOf(admin.deleteGroup(name))).code).toBe('NON_EMPTY_GROUP');

    yield* member.close();
    yield* admin.alterGroupOffsets(name, offsets);
    yield* admin.deleteGroupOffsets(name, [partitions[0]]);
    expect(yield* admin.listGroupOffsets(name)).toMatchObject([offsets[1]]);
    yield* admin.deleteGroup(name);
    expect(yield* bench.committed()).toEqual([]);
  },
};
