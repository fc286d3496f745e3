import { DeleteGroups } from '../../../../src/main/protocol/messages/delete-groups.ts';
import { DeleteTopics } from '../../../../src/main/protocol/messages/delete-topics.ts';
import { ListGroups } from '../../../../src/main/protocol/messages/list-groups.ts';
import { OffsetCommit } from '../../../../src/main/protocol/messages/offset-commit.ts';
import { OffsetDelete } from '../../../../src/main/protocol/messages/offset-delete.ts';
import { OffsetFetch } from '../../../../src/main/protocol/messages/offset-fetch.ts';
import { splitBatches } from '../../../../src/main/protocol/records/batch.ts';
import { readRecords } from '../../../../src/main/protocol/records/reader.ts';
import { LONG_MAX } from '../../../../src/shared/settings/setting.ts';
import { ClassicMember, formGroup, subscribedTo } from '../../steps/classic-member.ts';
import { describeTopics } from '../../steps/cluster.ts';
import { anotherBroker } from '../../steps/coordinator.ts';
import { findGroup } from '../../steps/group.ts';
import { createTopic, missingTopic, Topic } from '../../steps/topic.ts';
import { referee } from '../../support/referee.ts';
import type { Stage } from '../../support/stage.ts';

const agree = referee();

async function setUp(stage: Stage) {
  const [topic, group] = await Promise.all([createTopic(stage, { replicas: [[0], [1]] }), findGroup(stage)]);
  return { topic, group };
}

agree.inEveryVersionOf(
  [OffsetCommit, OffsetFetch],
  'a commit comes back with its metadata',
  async (stage) => {
    const { topic, group } = await setUp(stage);
    stage.see('before any commit', await group.offsets(topic), {
      topics: [{ partitions: [{ committedOffset: -1 }] }],
    });
    stage.see(
      'commit',
      await group.commit(topic, 7, { committedMetadata: '第七', committedLeaderEpoch: 3 }),
      'NONE',
    );
    const partitions = [{ committedOffset: 7, metadata: '第七' }, { committedOffset: -1, metadata: '' }, {}];
    stage.see('by partition', await group.offsets(topic, { partitionIndexes: [0, 1, 5] }), {
      topics: [{ partitions }],
    });
    if (stage.version(OffsetFetch) >= 2)
      stage.see('all', await group.offsets(null), { topics: [{ partitions: [{}] }] });
    stage.see('unknown topic', await group.offsets(missingTopic(stage)), 'NONE');
  },
);

agree('the last commit wins, even if it is lower', async (stage) => {
  const { topic, group } = await setUp(stage);
  for (const offset of [10, 5]) await group.commit(topic, offset);
  stage.see('committed', await group.committed(topic), 5);
});

agree('any offset can be committed, and null metadata reads as empty', async (stage) => {
  const { topic, group } = await setUp(stage);
  await group.commit(topic, LONG_MAX, { committedMetadata: null });
  await group.commit(topic, -5, { partition: 1 });
  const partitions = [{ committedOffset: LONG_MAX, metadata: '' }, { committedOffset: -5 }];
  stage.see('offsets', await group.offsets(null), { topics: [{ partitions }] });
});

agree('each partition of a commit has its own outcome', async (stage) => {
  const { topic, group } = await setUp(stage);
  const partitions = [4096, 4097, 0].map((length, partitionIndex) => ({
    partitionIndex,
    committedOffset: 1,
    committedMetadata: 'x'.repeat(length),
  }));
  const response = await group.call(OffsetCommit, { topics: [{ name: topic.name, partitions }] });
  stage.see('commit', response, 'OFFSET_METADATA_TOO_LARGE UNKNOWN_TOPIC_OR_PARTITION');
  stage.see('the good one', await group.committed(topic), 1);
  stage.see('unknown topic', await group.commit(missingTopic(stage), 1), 'UNKNOWN_TOPIC_OR_PARTITION');
});

agree.inEveryVersionOf(
  [OffsetCommit],
  'a commit without membership needs a group without members',
  async (stage) => {
    const { topic, group } = await setUp(stage);
    const noGroup = stage.version(OffsetCommit) < 9 ? 'ILLEGAL_GENERATION' : 'GROUP_ID_NOT_FOUND';
    stage.see(
      'a generation of no group',
      await group.commit(topic, 1, { generationIdOrMemberEpoch: 1 }),
      noGroup,
    );
    const [one] = await formGroup(group, { one: {} });
    stage.see('with a member', await group.commit(topic, 1), 'UNKNOWN_MEMBER_ID');
    stage.see('as a stranger', await one.commit(topic, 1, { memberId: 'stranger' }), 'UNKNOWN_MEMBER_ID');
    await one.leave();
    stage.see('once empty', await group.commit(topic, 1), 'NONE');
  },
);

agree('one request fetches the offsets of many groups', async (stage) => {
  const { topic, group } = await setUp(stage);
  await group.commit(topic, 4);
  // The two endings have the same hash, and so the same coordinator.
  const [known, unknown] = await Promise.all(['Aa', 'BB'].map((name) => findGroup(stage, name)));
  await known.commit(topic, 9);
  const groups = [known, unknown].map(({ groupId }) => ({ groupId, topics: null }));
  stage.see('offsets', await known.call(OffsetFetch, { groups }), {
    groups: [{ topics: [{}] }, { topics: [] }],
  });
});

agree('offsets are deleted with their topic', async (stage) => {
  const { topic, group } = await setUp(stage);
  await group.commit(topic, 4);
  await stage.call(0, DeleteTopics, { topics: [{ name: topic.name }], timeoutMs: 30_000 });
  const offsets = await stage.until(
    () => group.offsets(null),
    ({ topics }) => topics.length === 0,
  );
  stage.see('offsets', offsets, 'NONE');
});

agree('a commit is a record of the offsets topic', async (stage) => {
  const { topic, group } = await setUp(stage);
  await group.commit(topic, 4, { committedMetadata: 'note' });
  const [{ topicId, partitions }] = await describeTopics(stage, 0, ['__consumer_offsets']);
  const log = new Topic(stage, '__consumer_offsets', topicId);
  const found = [];
  for (const { partitionIndex: partition, leaderId: broker } of partitions) {
    const fetched = await log.fetch(0, { partition, broker });
    const records = splitBatches(Buffer.concat(fetched.records)).flatMap((bytes) => readRecords(bytes));
    for (const { key, value } of records.filter((record) => record.key.includes(group.groupId))) {
      const atCoordinator = broker === group.coordinator;
      found.push({ atCoordinator, keyType: key.readInt16BE(), offset: Number(value.readBigInt64BE(2)) });
    }
  }
  stage.see('records', found, [{ atCoordinator: true, keyType: 1, offset: 4 }]);
});

agree.inEveryVersionOf(
  [OffsetDelete],
  'an offset can be deleted unless a member subscribes to its topic',
  async (stage) => {
    const { topic, group } = await setUp(stage);
    const other = await createTopic(stage, { name: 'other' });
    stage.see('unknown group', await group.deleteOffset(topic), 'GROUP_ID_NOT_FOUND');
    for (const each of [topic, other]) await group.commit(each, 4);
    await formGroup(group, { one: subscribedTo(topic) });
    stage.see('subscribed', await group.deleteOffset(topic), 'GROUP_SUBSCRIBED_TO_TOPIC');
    stage.see('not subscribed', await group.deleteOffset(other), 'NONE');
    stage.see('already gone', await group.deleteOffset(other), 'NONE');
    stage.see(
      'unknown partition',
      await group.deleteOffset(other, { partition: 5 }),
      'UNKNOWN_TOPIC_OR_PARTITION',
    );
    stage.see('what is left', await group.offsets(null), { topics: [{ name: 'orders' }] });
  },
);

agree('no offset can be deleted while members of another protocol are in the group', async (stage) => {
  const { topic, group } = await setUp(stage);
  await formGroup(group, { one: {} });
  stage.see('delete', await group.deleteOffset(topic), 'NON_EMPTY_GROUP');
});

agree.inEveryVersionOf([DeleteGroups], 'an empty group can be deleted, with its offsets', async (stage) => {
  const { topic, group } = await setUp(stage);
  stage.see('unknown', await group.delete(), 'GROUP_ID_NOT_FOUND');
  const [one] = await formGroup(group, { one: {} });
  await one.commit(topic, 4);
  stage.see('with a member', await group.delete(), 'NON_EMPTY_GROUP');
  await one.leave();
  stage.see('empty', await group.delete(), 'NONE');
  stage.see('its offset', await group.committed(topic), -1);
  stage.see('a new group of that name', await new ClassicMember(group, 'two').join(), { generationId: 1 });
});

agree.inEveryVersionOf([ListGroups], 'a broker lists the groups that it coordinates', async (stage) => {
  const { topic, group } = await setUp(stage);
  await group.commit(topic, 4);
  stage.see('with offsets only', await group.listed(), { protocolType: '' });
  stage.see('described', await group.describe(), { groupState: 'Empty' });
  await formGroup(group, { one: subscribedTo(topic) });
  stage.see('with a member', await group.listed(), { protocolType: 'consumer' });
  stage.see('at another broker', await group.listed({ broker: anotherBroker(group.coordinator) }), null);
  for (const state of ['stable', 'Empty', 'Asleep'])
    stage.see(state, await group.listed({ statesFilter: [state] }));
  for (const type of ['Classic', 'consumer', 'other'])
    stage.see(type, await group.listed({ typesFilter: [type] }));
});
