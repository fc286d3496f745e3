import { createPrivateKey } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openBench } from '../../connections/support.ts';
import { PATIENTLY } from '../../hosts/support.ts';
import { brokerlab } from '../../support/serve.ts';
import { sharedKafka } from '../support/apache-kafka.ts';
import { runTool } from '../support/jars.ts';
import { makeKeyStore, privateKeyOf, USER } from '../support/secure-listeners.ts';

const folder = mkdtempSync(join(tmpdir(), 'brokerlab-'));
afterAll(() => rmSync(folder, { recursive: true }));
const { path, certificate } = await makeKeyStore(folder, 'client');

/** It asks for a client certificate as well as a password, and allows alice only what an ACL names. */
const [key, kafka] = await Promise.all([
  privateKeyOf(path, 'client'),
  sharedKafka(
    {
      'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
      'super.users': 'User:ANONYMOUS',
      'listener.name.secure.ssl.client.auth': 'required',
      'ssl.truststore.type': 'PEM',
      'ssl.truststore.certificates': certificate.replace(/\r?\n/g, '\\n'),
    },
    { secure: true },
  ),
]);
const { username, password } = USER;
const spec = {
  name: 'real',
  bootstrapServers: kafka.secureServers,
  tls: true,
  ...kafka.security().tls,
  mechanism: 'PLAIN',
  username,
};

test('a client certificate is asked for by name, and works with an encrypted key', async () => {
  const { call } = openBench().scope();
  await expect(call('testConnection', { spec, secrets: { password } })).rejects.toThrow('client certificate');
  const encrypted = createPrivateKey(key).export({
    type: 'pkcs8',
    format: 'pem',
    cipher: 'aes-256-cbc',
    passphrase: 'right',
  });
  const tryWith = (keyPassword) =>
    call('testConnection', {
      spec: { ...spec, certificate },
      secrets: { password, key: encrypted, keyPassword },
    });
  for (const wrong of ['', 'wrong']) await expect(tryWith(wrong)).rejects.toThrow('needs its password');
  expect(await tryWith('right')).toEqual({ brokerCount: 3 });
});

test('what an ACL denies is named, and the rest still shows', async () => {
  const servers = ['--bootstrap-server', kafka.bootstrapServers];
  for (const topic of ['seen', 'hidden'])
    await brokerlab(['topics', ...servers, '--create', '--topic', topic]);
  await brokerlab(['console-producer', ...servers, '--topic', 'seen'], { input: 'private\n' });
  const allow = ['--add', '--allow-principal', 'User:alice', '--operation', 'Describe', '--topic', 'seen'];
  await runTool('org.apache.kafka.tools.AclCommand', [...servers, ...allow]);

  const remote = await openBench().connect({ ...spec, certificate }, { password, key });
  await expect
    .poll(async () => (await remote.state()).cluster.topics, PATIENTLY)
    .toMatchObject([{ name: 'seen', minInsyncReplicas: 0, partitions: [{ highWatermark: 1 }] }]);
  await expect(remote.call('browseRecords', { topic: 'seen' })).rejects.toThrow('TOPIC_AUTHORIZATION_FAILED');
  await remote.call('lockConnection', { locked: false });
  await expect(remote.run({ type: 'topic.delete', topic: 'seen' })).rejects.toThrow(/authorization/i);
  await expect
    .poll(async () => (await remote.state()).remote.gaps.join(), PATIENTLY)
    .toContain('settings of topic seen');
});
