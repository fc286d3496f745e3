import { expect } from 'vitest';
import { PATIENTLY } from '../hosts/support.ts';

const READ_ONLY = 'This connection is read-only.';
const soon = (read) => expect.poll(read, PATIENTLY);

/** What the screens do with a connection. It holds for any Kafka. */
export async function useEveryScreen(remote, topic: string) {
  const group = `${topic}-readers`;
  const topicNow = async () => (await remote.state()).cluster.topics.find(({ name }) => name === topic);
  const groupNow = async () => (await remote.state()).groups.find(({ groupId }) => groupId === group);
  const create = { type: 'topic.create', topic, partitions: 2, settings: { 'retention.ms': '86400000' } };
  const send = (value) => remote.run({ type: 'producer.send', name: 'p', record: { value, partition: 0 } });

  await expect(remote.run(create)).rejects.toThrow(READ_ONLY);
  await remote.call('lockConnection', { locked: false });
  await remote.run(create);
  await soon(topicNow).toMatchObject({
    overrides: { 'retention.ms': '86400000' },
    partitions: [{ logStartOffset: 0 }, { logStartOffset: 0 }],
  });

  await remote.run({
    type: 'producer.save',
    producer: { name: 'p', topic, settings: { 'transactional.id': topic } },
  });
  for (const [value, end] of [
    ['kept', 'commit'],
    ['dropped', 'abort'],
    ['kept too', 'commit'],
    ['undecided'],
  ]) {
    await remote.run({ type: 'producer.begin', name: 'p' });
    await send(value);
    if (end) await remote.run({ type: `producer.${end}`, name: 'p' });
  }
  const fates = async () =>
    (await remote.call('browseRecords', { topic, from: 'latest' })).records.map(({ offset, fate }) => [
      offset,
      fate,
    ]);
  await soon(fates).toEqual([
    [0, 'committed'],
    [2, 'aborted'],
    [4, 'committed'],
    [6, 'open'],
  ]);
  await remote.run({ type: 'producer.commit', name: 'p' });
  await soon(async () => (await topicNow()).partitions[0].highWatermark).toBe(8);
  const { matches } = await remote.call('searchRecords', { topic, filter: { text: 'kept' } });
  expect(matches.map(({ offset }) => offset)).toEqual([0, 4]);
  expect(await remote.call('countRecords', { of: [{ topic }] })).toMatchObject([
    { records: 8, state: 'offsets' },
  ]);
  expect(
    (await remote.call('browseRecords', { topic, from: { timestampMs: 1 }, limit: 1 })).records,
  ).toMatchObject([{ offset: 0 }]);
  expect(await groupNow()).toBeUndefined();

  const settings = { 'auto.offset.reset': 'earliest', 'isolation.level': 'read_committed' };
  await remote.run({ type: 'consumer.save', consumer: { name: 'c', group, topics: [topic], settings } });
  await remote.run({ type: 'consumer.start', name: 'c' });
  await soon(async () => (await remote.state()).sinks).toMatchObject([{ rowCount: 3 }]);
  await soon(groupNow).toMatchObject({ state: 'Stable', members: [{ clientId: 'c' }] });
  await remote.run({ type: 'consumer.stop', name: 'c' });
  await remote.run({ type: 'group.reset', group, topic, to: { offset: 3 } });
  expect(await groupNow()).toMatchObject({ state: 'Empty', totalLag: 5 });
  expect((await remote.call('listLagHistory', { group })).at(-1).lag).toBe(5);

  await remote.run({ type: 'consumer.start', name: 'c' });
  await remote.call('lockConnection', { locked: true });
  await soon(async () => (await remote.state()).consumers[0].state).not.toMatch(/running|joining/);
  await expect(send('late')).rejects.toThrow(READ_ONLY);
  await expect(remote.run({ type: 'group.delete', group })).rejects.toThrow(READ_ONLY);
  expect(await fates()).toHaveLength(4);
}
