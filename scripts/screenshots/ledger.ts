import { setTimeout as sleep } from 'node:timers/promises';
import { loseRecords, startTraffic } from './support/situations.ts';
import type { Studio } from './support/studio.ts';

export async function loss({ app, shoot }: Studio) {
  await app.go('Ledger');
  await shoot('ledger-empty');
  await startTraffic(app);
  const nodeId = await loseRecords(app);
  await app.run({ type: 'node.act', action: 'start', nodeId });
  await sleep(2000);
  await shoot('ledger');
}
