import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { useEveryScreen } from '../../connections/scenario.ts';
import { filesHolding, openBench } from '../../connections/support.ts';
import { sharedKafka } from '../support/apache-kafka.ts';
import { USER } from '../support/secure-listeners.ts';

const kafka = await sharedKafka(undefined, { secure: true });
const { username, password } = USER;
const secure = (mechanism) => ({
  bootstrapServers: kafka.secureServers,
  tls: true,
  ...kafka.security().tls,
  mechanism,
  username,
});

test.for([
  ['plaintext', { bootstrapServers: kafka.bootstrapServers }],
  ['scram', secure('SCRAM-SHA-512')],
  ['plain', secure('PLAIN')],
])('every screen works over %s', { timeout: 180_000 }, async ([name, spec]) => {
  await useEveryScreen(await openBench().connect(spec, { password }), `screens-${name}`);
});

test('the password is in no answer, file or log, and the next launch asks for it', async () => {
  const logs = (['log', 'warn', 'error'] as const).map((name) => vi.spyOn(console, name));
  const { scope, connect, answers, dataDir, close } = openBench();
  const spec = { name: 'real', ...secure('SCRAM-SHA-256') };
  const tryWith = (password) => scope().call('testConnection', { spec, secrets: { password } });
  await expect(tryWith(`${password}!`)).rejects.toThrow('refused the user name alice');
  expect(await tryWith(password)).toEqual({ brokerCount: 3 });
  const remote = await connect(spec, { password });
  await remote.state();
  expect(await remote.call('describeConnection')).toMatchObject({ secrets: 'memory' });
  await expect(remote.call('exportSnapshot', { file: { path: join(dataDir, 'real.zip') } })).rejects.toThrow(
    'Only a cluster of your own',
  );
  await close();

  expect(JSON.stringify([answers, logs.map(({ mock }) => mock.calls)])).not.toContain(password);
  expect(filesHolding(dataDir, username)).toEqual(['connections.json']);
  expect(filesHolding(dataDir, password)).toEqual([]);
  const again = openBench(dataDir).scope(remote.id);
  await expect(again.call('openConnection')).rejects.toThrow('Give the password of alice.');
  expect((await again.state()).scope.connection.lacksSecrets).toBe(true);
});
