import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Admin } from '../../../src/main/client/admin/admin.ts';
import { Consumer } from '../../../src/main/client/consumer/consumer.ts';
import { Producer } from '../../../src/main/client/producer/producer.ts';
import { secureDials } from '../../../src/main/protocol/security/secure-dial.ts';
import { LiveClock } from '../../../src/main/runtime/live-clock.ts';
import { Process } from '../../../src/main/runtime/process.ts';
import { Random } from '../../../src/main/runtime/random.ts';
import { sleep, toPromise } from '../../../src/main/runtime/task.ts';
import { SASL_MECHANISMS, type Security } from '../../../src/shared/connections/security.ts';
import { brokerlab } from '../../support/serve.ts';
import { sharedKafka } from '../support/apache-kafka.ts';
import { SESSION_MS, USER } from '../support/secure-listeners.ts';

const kafka = await sharedKafka(undefined, { secure: true });
const secure = { 'bootstrap.servers': kafka.secureServers };

function environmentFor(security: Security) {
  const clock = new LiveClock();
  const process = new Process(clock, 'test');
  onTestFinished(() => (process.kill(), clock.stop()));
  const dial = secureDials(security)(process);
  const environment = { process, random: Random.unseeded(), dials: 0 };
  return Object.assign(environment, { dial: (...args) => (environment.dials++, dial(...args)) });
}

test.for(SASL_MECHANISMS)('%s over TLS writes and reads', async (mechanism) => {
  const environment = environmentFor(kafka.security(mechanism));
  const topic = `secure-${mechanism}`;
  await toPromise(new Admin(environment, secure).createTopics([{ name: topic, partitionCount: 1 }]));
  await toPromise(new Producer(environment, secure).sendAndWait({ topic, value: 'sealed' }));
  const consumer = new Consumer(environment, { ...secure, 'auto.offset.reset': 'earliest' });
  consumer.assign([{ topic, partition: 0 }]);
  expect((await toPromise(consumer.poll(30_000))).map(({ value }) => String(value))).toEqual(['sealed']);
});

test('a session is renewed on the same connections, so a producer that never retries loses nothing', async () => {
  const environment = environmentFor(kafka.security());
  await toPromise(new Admin(environment, secure).createTopics([{ name: 'renewed', partitionCount: 1 }]));
  await toPromise(new Producer(environment, secure).sendAndWait({ topic: 'renewed', value: 'led' }));
  const producer = new Producer(environment, { ...secure, retries: '0', 'enable.idempotence': 'false' });
  const send = () => toPromise(producer.sendAndWait({ topic: 'renewed', value: 'v' }));
  await send();
  const { dials } = environment;
  await toPromise(sleep(environment.process, SESSION_MS + 500));
  expect(await send()).toMatchObject({ offset: 2 });
  expect(environment.dials).toBe(dials);
});

const { tls, login } = kafka.security();
const wrong = (mechanism) => ({ tls, login: { ...login, mechanism, password: 'not the password' } });

test.for<[string, Security, string, string]>([
  [
    'a wrong password',
    wrong('SCRAM-SHA-256'),
    kafka.secureServers,
    'refused the user name alice or its password',
  ],
  [
    'a wrong PLAIN password',
    wrong('PLAIN'),
    kafka.secureServers,
    'refused the user name alice or its password',
  ],
  ['an untrusted certificate', { tls: {}, login }, kafka.secureServers, 'is not trusted'],
  [
    'a wrong host name',
    { tls, login },
    kafka.secureServers.replaceAll('127.0.0.1', 'localhost'),
    'another host name',
  ],
  ['no password', { tls }, kafka.secureServers, 'asks for a user name and password, by '],
  ['no TLS', { login }, kafka.secureServers, 'expects TLS'],
  ['TLS on a plain port', { tls }, kafka.bootstrapServers, 'may not use TLS'],
  ['SASL on a plain port', { login }, kafka.bootstrapServers, 'does not use SASL'],
])('%s is named to every client, and is no timeout', async ([, security, servers, message]) => {
  const environment = environmentFor(security);
  const settings = { 'bootstrap.servers': servers };
  const consumer = new Consumer(environment, { ...settings, 'group.id': 'refused' });
  consumer.subscribe(['t']);
  for (const task of [
    consumer.poll(50_000),
    new Admin(environment, settings).describeCluster(),
    new Producer(environment, settings).sendAndWait({ topic: 't', value: 'v' }),
  ])
    await expect(toPromise(task)).rejects.toMatchObject({
      code: 'SASL_AUTHENTICATION_FAILED',
      message: expect.stringContaining(message),
    });
});

test("the tools take Kafka's own security properties", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'brokerlab-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'ca.pem'), tls.ca);
  const list = (password: string, trust: string) => {
    const lines = [
      'security.protocol=SASL_SSL',
      'sasl.mechanism=SCRAM-SHA-512',
      'sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required \\',
      `  username="${USER.username}" password="${password}";`,
      'ssl.truststore.type=PEM',
      trust,
    ];
    const path = join(folder, 'client.properties');
    writeFileSync(path, lines.join('\r\n'));
    return brokerlab([
      'topics',
      '--bootstrap-server',
      kafka.secureServers,
      '--list',
      '--command-config',
      path,
    ]);
  };
  const inFile = `ssl.truststore.location=${join(folder, 'ca.pem')}`;
  const inline = `ssl.truststore.certificates=${tls.ca.trim().replace(/\r?\n/g, ' \\\n')}`;
  for (const trust of [inFile, inline])
    expect(await list(USER.password, trust)).toMatchObject({ code: 0, stderr: '' });
  const { code, stderr } = await list('mistyped', inFile);
  expect([code, stderr]).toEqual([1, expect.stringContaining('refused the user name alice')]);
  expect(stderr).not.toContain('mistyped');
});
