import { spawn } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { startCluster } from '../../src/main/library/start-cluster.ts';
import { brokerlab, ROOT } from '../support/serve.ts';
import { childOf, isAlive, PATIENTLY, scratch } from './support.ts';

afterEach(() => vi.unstubAllEnvs());

test('it breaks a cluster, tells what was lost and why, and leaves nothing behind', async () => {
  await using cluster = await startCluster({
    topics: { t: { replicas: [[0, 1, 2]], settings: { 'min.insync.replicas': 2 } } },
    settings: { 'broker.session.timeout.ms': 2000, 'broker.heartbeat.interval.ms': 200 },
  });
  for (const nodeId of [1, 2]) await cluster.inject({ type: 'net.stall', nodeId });
  const producer = [
    '--bootstrap-server',
    cluster.bootstrapServers,
    '--topic',
    't',
    '--request-required-acks',
    1,
  ];
  await brokerlab(['console-producer', ...producer], { input: 'a\nb\n' });
  await cluster.kill(await cluster.leaderOf('t'));
  await cluster.inject({ type: 'disk.fill', nodeId: 2 });
  await cluster.heal();
  expect(await cluster.status()).toMatchObject({ faults: [] });
  await cluster.start(0);
  await expect.poll(cluster.ledger, PATIENTLY).toMatchObject({
    verdicts: { lost: 2 },
    findings: [{ topic: 't', cause: expect.stringContaining('acks') }],
  });

  const snapshot = join(scratch(), 'a.zip');
  await cluster.exportSnapshot(snapshot);
  await expect(cluster.kill(7)).rejects.toThrow('7');
  await cluster.dispose();
  expect([snapshot, cluster.dataDir].map(existsSync)).toEqual([true, false]);
  await expect(cluster.status()).rejects.toThrow('disposed');
});

test('a start that is refused names the cause, and leaves no folder', async () => {
  const temporary = scratch();
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, temporary);
  await expect(startCluster({ brokers: 0 })).rejects.toThrow('The count of brokers');
  await expect(startCluster({ brokers: 1, topics: { t: { replicationFactor: 2 } } })).rejects.toThrow(
    /replication/i,
  );
  expect(readdirSync(temporary)).toEqual([]);
});

describe.skipIf(process.platform !== 'linux')('when one of the two processes is killed', () => {
  test("the caller's whole group: the cluster ends, and deletes its folder", async () => {
    const library = pathToFileURL(join(ROOT, 'src/main/library/start-cluster.ts'));
    const script = `const { startCluster } = await import('${library}');
      console.log((await startCluster({ brokers: 1 })).dataDir);
      process.stdin.resume();`;
    const caller = spawn(process.execPath, ['--input-type=module', '--eval', script], { detached: true });
    const dataDir = String(await once(caller.stdout, 'data')).trim();
    const child = childOf(caller.pid);
    expect([isAlive(child), existsSync(dataDir)]).toEqual([true, true]);
    process.kill(-caller.pid, 'SIGKILL');
    await expect.poll(() => [isAlive(child), existsSync(dataDir)], PATIENTLY).toEqual([false, false]);
  });

  test('the cluster: calls are rejected, and the caller deletes the folder', async () => {
    const spawned = [];
    const onSpawn = ({ process }) => spawned.push(process);
    subscribe('child_process', onSpawn);
    await using cluster = await startCluster({ brokers: 1 });
    unsubscribe('child_process', onSpawn);
    spawned[0].kill('SIGKILL');
    await expect(cluster.status()).rejects.toThrow("Brokerlab's process ended (SIGKILL).");
    await expect.poll(() => existsSync(cluster.dataDir), PATIENTLY).toBe(false);
  });
});
