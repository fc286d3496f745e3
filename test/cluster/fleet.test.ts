import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, it, onTestFinished } from 'vitest';
import { start } from '../../src/main/runtime/task.ts';
import { OnePartition, TOPIC, values } from '../support/one-partition.ts';
import { produce } from '../support/raw-produce.ts';
import { SimCluster } from '../support/sim-cluster.ts';

function reopenable(options = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'brokerlab-'));
  const databasePath = join(folder, 'cluster.sqlite');
  const lab = Object.assign(new OnePartition({ ...options, databasePath }), { databasePath });
  onTestFinished(() => {
    lab.close();
    rmSync(folder, { recursive: true });
  });
  return lab;
}

describe.each([false, true])('adding and removing brokers (combined: %s)', (combined) => {
  it('moves replicas to a new broker in the rack that would otherwise be lost', () => {
    const lab = reopenable({ combined });
    lab.command({ type: 'broker.add', rack: 'b' });
    lab.command({ type: 'broker.add', rack: 'a' });
    expect(lab.state.replicas).toEqual([0, 1, 2]);
    lab.command({ type: 'broker.remove', nodeId: 0 });
    lab.reopen();
    expect(lab.cluster.status().brokers.map(({ id }) => id)).toEqual([1, 2, 3, 4]);
    expect([lab.state.replicas, lab.logOf(4), lab.files.list('broker-0')]).toEqual([
      [4, 1, 2],
      values(0, 5),
      [],
    ]);
  });

  it('leaves a smaller cluster able to create topics, and goes back to three replicas when it has regrown', () => {
    const sim = new SimCluster({ combined });
    sim.command({ type: 'broker.remove', nodeId: 2 });
    sim.createTopic('two');
    for (const rack of ['c', 'c']) sim.command({ type: 'broker.add', rack });
    sim.createTopic('three');
    expect(['two', 'three'].map((topic) => sim.partition(topic).replicas.length)).toEqual([2, 3]);
  });

  it('also moves a partition that is placed on the broker while it is being removed', () => {
    const lab = new OnePartition({ combined, racks: ['a', 'b', 'c', 'c'] });
    lab.stall(3);
    start(lab.cluster.run({ type: 'broker.remove', nodeId: 2 }));
    lab.createTopic('late', { assignment: [[2, 1]] });
    lab.heal();
    lab.until(() => lab.cluster.status().brokers.length === 3, 10_000);
    expect(lab.partition('late').replicas).toEqual([0, 1]);
  });

  it('refuses at once to remove a dead broker that holds the only copy of a partition', () => {
    const lab = new OnePartition({ combined, replicas: [2] });
    lab.act('stop', 2);
    expect(() => lab.command({ type: 'broker.remove', nodeId: 2 })).toThrow('t-0 has no leader to copy');
    expect(lab.state.replicas).toEqual([2]);
  });
});

it("returns from starting a combined cluster's killed controller only once that broker serves", () => {
  const sim = new SimCluster({ combined: true });
  sim.act('kill', 0);
  sim.act('start', 0);
  expect(sim.cluster.status().brokers[0]).toMatchObject({ state: 'running', fenced: false });
});

describe('a cluster that is opened again', () => {
  it('has the same topics, leaders, epochs and offsets, under a new controller epoch', () => {
    const lab = reopenable();
    lab.createTopic('wide', { partitions: 6, settings: { 'retention.ms': 5 } });
    lab.write(values(5, 8));
    lab.advance(1_000);
    const before = lab.cluster.status();
    lab.reopen();
    const after = lab.cluster.status();
    expect([after.clusterId, after.topics, after.controller.epoch]).toEqual([
      before.clusterId,
      before.topics,
      2,
    ]);
  });

  it('does not let a broker that had just lost power go on leading', () => {
    const lab = reopenable();
    lab.write(values(5, 8));
    lab.act('power-off', 0);
    lab.reopen();
    lab.untilInSync();
    expect([lab.state.leader, lab.logOf(0)]).toEqual([1, values(0, 8)]);
  });

  it("does not let a leader whose folder was deleted meanwhile cut its followers' logs", () => {
    const lab = reopenable();
    lab.reopen(() => lab.files.delete(`broker-0/${TOPIC}-0`));
    expect([lab.state.leader, produce(lab, 1, 'm5').baseOffset]).toEqual([1, 5]);
    lab.untilInSync();
    expect(lab.logOf(0)).toEqual(values(0, 6));
  });
});

it('goes on serving while its metadata cannot be saved, and catches up once it can', () => {
  const lab = reopenable();
  const other = new Sqlite(lab.databasePath);
  other.exec(`CREATE TRIGGER refuse BEFORE UPDATE ON cluster BEGIN SELECT RAISE(FAIL, 'no room'); END`);
  expect(() => lab.createTopic('more')).toThrow(
    "KAFKA_STORAGE_ERROR: The cluster's metadata cannot be saved: no room.",
  );
  expect(produce(lab, 0, 'm5').baseOffset).toBe(5);
  lab.act('kill', 0);
  lab.advance(60_000);
  lab.act('kill', 100);
  lab.act('start', 100);
  expect([lab.state.leader, lab.cluster.status().controller.id]).toEqual([0, -1]);
  other.exec('DROP TRIGGER refuse').close();
  lab.untilLeader(1);
  expect(produce(lab, 1, 'm6').baseOffset).toBe(6);
});

it('refuses to make a new cluster over the logs of another', () => {
  const lab = new OnePartition();
  expect(() => lab.reopen()).toThrow('The folder broker-0 holds logs of another cluster.');
  expect(lab.logOf(0)).toEqual(values(0, 5));
});
