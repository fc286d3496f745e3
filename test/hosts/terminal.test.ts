import { expect, onTestFinished, test } from 'vitest';
import { callRemote } from '../../src/main/web/remote.ts';
import { serve } from '../support/serve.ts';

test('a line runs in a paused lab, and never reaches the live cluster that it names', async () => {
  const served = await serve();
  onTestFinished(() => served.dispose());
  const call = async (method, input, scopeId?: string) =>
    (await callRemote(served.dataDir, method, input, scopeId)).value;
  const topicsOf = async (scopeId?: string) =>
    (await call('getState', {}, scopeId)).cluster.topics.map(({ name }) => name);

  const lab = await call('openFreePlay', {});
  await call('controlClock', { action: 'pause' }, lab);
  const line = `kafka-topics.sh --bootstrap-server ${served.bootstrap} --create --topic t`;
  await call('run', { type: 'terminal.run', line }, lab);
  expect([await topicsOf(lab), await topicsOf()]).toEqual([['t'], []]);
  expect((await call('listTerminalLines', { tab: '1' }, lab)).lines).toMatchObject([
    { kind: 'command' },
    { note: { en: expect.stringContaining('is not this cluster') } },
    { text: 'Created topic t.' },
  ]);
});
