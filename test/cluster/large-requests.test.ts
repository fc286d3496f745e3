import { expect, it } from 'vitest';
import { CreateTopics } from '../../src/main/protocol/messages/create-topics.ts';
import { DescribeConfigs } from '../../src/main/protocol/messages/describe-configs.ts';
import { DescribeGroups } from '../../src/main/protocol/messages/describe-groups.ts';
import { DescribeProducers } from '../../src/main/protocol/messages/describe-producers.ts';
import { DescribeTransactions } from '../../src/main/protocol/messages/describe-transactions.ts';
import { Metadata } from '../../src/main/protocol/messages/metadata.ts';
import { OffsetFetch } from '../../src/main/protocol/messages/offset-fetch.ts';
import { Produce } from '../../src/main/protocol/messages/produce.ts';
import { inflatedBytes } from '../../src/main/protocol/records/compression.ts';
import { encodeResponse } from '../../src/main/protocol/wire/envelope.ts';
import { produceRequest } from '../support/raw-produce.ts';
import { SimCluster } from '../support/sim-cluster.ts';

it('describes a resource once, however often a request names it', () => {
  const sim = new SimCluster({ racks: ['a'] });
  const resources = Array(100_000).fill({ resourceType: 4, resourceName: '0', configurationKeys: null });
  expect(sim.request(0, DescribeConfigs, { resources }).results).toHaveLength(1);
});

it('describes a group, a transaction or a partition once, too', () => {
  const sim = new SimCluster({ racks: ['a'] });
  const often = (item) => Array(1000).fill(item);
  const topics = often({ name: 't', partitionIndexes: [0, 0] });
  const lists = [
    sim.request(0, DescribeGroups, { groups: often('g') }).groups,
    sim.request(0, OffsetFetch, { groups: often({ groupId: 'g', topics: null }) }).groups,
    sim.request(0, DescribeTransactions, { transactionalIds: often('x') }).transactionStates,
    sim.request(0, DescribeProducers, { topics }).topics.flatMap(({ partitions }) => partitions),
  ];
  expect(lists.map(({ length }) => length)).toEqual([1, 1, 1, 1]);
});

it('refuses to encode a response past the limit', () => {
  const commit = { partitionIndex: 0, committedOffset: 1, metadata: 'x'.repeat(4096) };
  const body = OffsetFetch.completeResponse({
    topics: [{ name: 't', partitions: Array(70_000).fill(commit) }],
  });
  expect(() => encodeResponse({ api: OffsetFetch, version: 7, correlationId: 0, body })).toThrow(/is over/);
});

it('stores a request full of highly compressed batches in order, and lets other events come between', () => {
  const sim = new SimCluster({ racks: ['a'] });
  sim.request(0, CreateTopics, { topics: [{ name: 't', numPartitions: 1, replicationFactor: 1 }] });
  sim.advance(1000);
  const request = produceRequest(sim, 'x'.repeat(10_000_000), { batch: { codec: 'zstd' } });
  const [batch] = request.topicData[0].partitionData[0].records;
  request.topicData[0].partitionData = Array.from({ length: 12 }, () => ({
    index: 0,
    records: [Buffer.from(batch)],
  }));

  let [results, mostBytes] = [undefined, 0];
  sim
    .connect(0)
    .send(
      Produce,
      request,
      { timeoutMs: 30_000 },
      ({ response }) => (results = response.responses[0].partitionResponses),
    );
  while (!results) {
    const before = inflatedBytes();
    sim.clock.step(Infinity);
    mostBytes = Math.max(mostBytes, inflatedBytes() - before);
  }
  expect(results.map(({ baseOffset }) => baseOffset)).toEqual([...Array(12).keys()]);
  expect(Math.round(mostBytes / 10_000_000)).toBe(2);
});

it('creates a thousand topics for one Metadata request, and the rest when it is asked again', () => {
  const sim = new SimCluster({ racks: ['a'] });
  const topics = Array.from({ length: 1_010 }, (_, index) => ({ name: `t${index}` }));
  const countAfterAsking = () => {
    sim.request(0, Metadata, { topics, allowAutoTopicCreation: true });
    sim.advance(1_000);
    return sim.cluster.status().topics.length;
  };
  expect([countAfterAsking(), countAfterAsking()]).toEqual([1_000, 1_010]);
});
