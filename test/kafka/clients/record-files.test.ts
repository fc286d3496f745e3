import { expect, test } from 'vitest';
import { fileOf, jsonLines } from '../../record-files/support.ts';
import { brokerlab } from '../../support/serve.ts';
import { sharedKafka } from '../support/apache-kafka.ts';

const kafka = await sharedKafka(undefined, { secure: true });

test('a file goes into Apache Kafka over TLS and SCRAM, and comes back the same', async () => {
  const { tls, login } = kafka.security('SCRAM-SHA-512');
  const properties = [
    'security.protocol=SASL_SSL',
    'sasl.mechanism=SCRAM-SHA-512',
    `sasl.jaas.config=ScramLoginModule required username="${login.username}" password="${login.password}";`,
    'ssl.truststore.type=PEM',
    `ssl.truststore.location=${fileOf('ca.pem', tls.ca)}`,
  ];
  const flags = ['--topic', 'from-file', '--bootstrap-server', kafka.secureServers];
  const records = (...args) =>
    brokerlab([
      'records',
      ...args,
      ...flags,
      '--command-config',
      fileOf('client.properties', properties.join('\n')),
    ]);
  const text = jsonLines(
    ...Array.from({ length: 30_000 }, (_, n) => ({
      key: n % 3 === 0 ? null : `0${n}`,
      value: [null, '', '值'.repeat(100)][n % 3],
      headers: [{ key: 'n', value: null }],
      partition: Math.floor(n / 10_000),
      offset: n % 10_000,
      timestamp: 1500000000000 + n,
    })),
  );

  const large = await records('import', fileOf('large.txt', 'x'.repeat(2 ** 20)));
  expect(large.stderr).toContain('max.message.bytes is 1048588');
  expect(await records('import', fileOf('a.jsonl', text))).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('retention.ms=-1'),
  });
  expect((await records('export')).stdout === text).toBe(true);
});

test('an existing topic of Apache Kafka is never reconfigured, and refuses records that it would delete', async () => {
  const flags = ['--topic', 'made-before', '--bootstrap-server', kafka.bootstrapServers];
  await brokerlab(['topics', '--create', ...flags]);
  const file = fileOf('old.jsonl', jsonLines({ value: 'v', timestamp: 1500000000000 }));
  await expect
    .poll(async () => (await brokerlab(['topics', '--describe', ...flags])).code, { timeout: 30_000 })
    .toBe(0);
  expect(await brokerlab(['records', 'import', file, ...flags])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--ignore-timestamps'),
  });
  expect((await brokerlab(['topics', '--describe', ...flags])).stdout).not.toContain('retention.ms');
});
