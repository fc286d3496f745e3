import { expect, test } from 'vitest';
import { buildBatch } from '../../src/main/protocol/records/builder.ts';
import { Probe } from '../live/support/probe.ts';
import { launchShell } from './desktop-shell.ts';

test("the desktop's worker frees a load's buffers as the load goes on", async () => {
  const { ask, workers } = await launchShell();
  await ask('createCluster', { racks: ['a', 'b', 'c'], port: 0 });
  const probe = new Probe((await ask('getState')).value.cluster.bootstrapServers);
  await probe.createTopic('t', 1);
  const heldBytes = async () => (await workers[0].getHeapStatistics()).external_memory;
  const batch = buildBatch([{ key: null, value: Buffer.alloc(1e6), timestampMs: Date.now() }]);

  const beforeBytes = await heldBytes();
  let mostBytes = 0;
  for (let sent = 0; sent < 60; sent++) {
    await probe.append('t', 0, batch);
    mostBytes = Math.max(mostBytes, (await heldBytes()) - beforeBytes);
  }
  expect(mostBytes).toBeLessThan(24e6);
});
