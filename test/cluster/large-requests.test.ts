import { expect, it } from 'vitest';
import { DescribeConfigs } from '../../src/main/protocol/messages/describe-configs.ts';
import { Metadata } from '../../src/main/protocol/messages/metadata.ts';
import { SimCluster } from '../support/sim-cluster.ts';

it('describes a resource once, however often a request names it', () => {
  const sim = new SimCluster({ racks: ['a'] });
  const resources = Array(100_000).fill({ resourceType: 4, resourceName: '0', configurationKeys: null });
  expect(sim.request(0, DescribeConfigs, { resources }).results).toHaveLength(1);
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
