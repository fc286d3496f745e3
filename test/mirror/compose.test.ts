import { expect, test } from 'vitest';
import { composeFile } from '../../src/shared/mirror/compose.ts';
import { SimCluster } from '../support/sim-cluster.ts';
import { propertiesOf, readCompose } from './compose-file.ts';

test("a Compose file has the cluster's shape on loopback, and users' text stays text", () => {
  const racks = ['no', '${HOME} "x": #\nlog.dirs=\\', '北'];
  const sim = new SimCluster({ racks, settings: { 'lab.eligible.leader.replicas.enable': false } });
  sim.createTopic('-t', { assignment: [[2, 0]], settings: { 'cleanup.policy': 'compact,delete' } });
  const text = composeFile(sim.cluster.status());
  const { controller, topics, ...brokers } = readCompose(text).services;
  expect(
    Object.values(brokers).map((broker) => [propertiesOf(broker)['broker.rack'], ...broker.ports]),
  ).toEqual([
    ['no', '127.0.0.1:19092:9092'],
    ['${HOME} "x": #\\u000alog.dirs=\\u005c', '127.0.0.1:19093:9092'],
    ['\\u5317', '127.0.0.1:19094:9092'],
  ]);
  expect([controller.ports, propertiesOf(controller)['min.insync.replicas']]).toEqual([undefined, '2']);
  expect(topics.entrypoint[2]).toContain(
    'create --topic=-t --replica-assignment 2:0 --config cleanup.policy=compact,delete',
  );
  expect(text).toContain('# Left out, since only Brokerlab has it: lab.eligible');
  expect(text).not.toContain('KAFKA_LAB');
});
