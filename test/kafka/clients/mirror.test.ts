import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { Mirror } from '../../../src/main/client/mirror/mirror.ts';
import { tcpDial } from '../../../src/main/protocol/wire/tcp-dial.ts';
import { toPromise } from '../../../src/main/runtime/task.ts';
import { callRemote } from '../../../src/main/web/remote.ts';
import { Bridge } from '../../../src/main/workbench/mirrors/bridge.ts';
import { planOf } from '../../../src/main/world/mirror-plan.ts';
import { mirrorOptionsShape } from '../../../src/shared/mirror/mirror.ts';
import { texts, valuesOf } from '../../client/bench.ts';
import { COMMITTED, contentsOf, partitionsOf, transact } from '../../mirror/pair.ts';
import { brokerlab, launch, serve } from '../../support/serve.ts';
import { sharedKafka } from '../support/apache-kafka.ts';
import { writeProperties } from '../support/machine.ts';
import { liveBench } from './live-bench.ts';

const kafka = await sharedKafka(undefined, { secure: true });
const { tls, login } = kafka.security();
const PATIENCE = { timeout: 60_000 };

async function fill(bench) {
  await toPromise(bench.topic(2, { 'retention.ms': -1 }));
  await toPromise(transact(bench));
  await toPromise(bench.write(texts(0, 5000), { partition: 1 }));
  await toPromise(
    bench.admin.alterGroupOffsets(bench.name, [{ topic: bench.name, partition: 0, offset: 25 }]),
  );
}

async function expectSame(source, target, topic = source.name) {
  const original = contentsOf(await toPromise(source.read(partitionsOf(source.name, 2), COMMITTED)));
  expect(original).toHaveLength(5020);
  await expect.poll(() => toPromise(target.committed(source.name)), PATIENCE).toEqual([13]);
  expect(contentsOf(await toPromise(target.read(partitionsOf(topic, 2))))).toEqual(original);
  const settings = await toPromise(target.admin.describeConfigs({ type: 'topic', name: topic }));
  expect(settings.find(({ name }) => name === 'retention.ms').value).toBe('-1');
}

test('over TLS and SCRAM, a locked connection is copied from, and pushed to only once unlocked', async () => {
  await using served = await serve();
  using lab = liveBench(served.bootstrap);
  using real = liveBench(kafka.bootstrapServers);
  const ask = (method, input, scope?) => callRemote(served.dataDir, method, input, scope);
  const { password, ...user } = login;
  const spec = { name: 'real', bootstrapServers: kafka.secureServers, tls: true, ca: tls.ca, ...user };
  const { value: remote } = await ask('saveConnection', { spec, secrets: { password } });
  const local = (await ask('getState', {})).value.scopes.find(({ kind }) => kind === 'cluster').id;
  await Promise.all([fill(lab), fill(real)]);

  expect(await ask('copyTopics', { from: remote, to: local, topics: [real.name] })).toMatchObject({
    ok: true,
  });
  await expectSame(real, lab);
  const push = () => ask('copyTopics', { from: local, to: remote, topics: [lab.name] });
  expect((await push()).failure.message).toContain('read-only');
  await ask('lockConnection', { locked: false }, remote);
  expect(await push()).toMatchObject({ value: { groups: [lab.name], leftOut: [] } });
  await expectSame(lab, real);
});

test('the command line mirrors both ways at once, with TLS and SCRAM, and pushes in plaintext', async () => {
  await using served = await serve();
  using lab = liveBench(served.bootstrap);
  using real = liveBench(kafka.bootstrapServers);
  const config = join(served.dataDir, 'client.properties');
  writeProperties(config, {
    'security.protocol': 'SASL_SSL',
    'sasl.mechanism': login.mechanism,
    'sasl.jaas.config': `ScramLoginModule required username="${login.username}" password="${login.password}";`,
    'ssl.truststore.certificates': tls.ca.replace(/\r?\n/g, ' '),
  });
  await Promise.all([fill(lab), fill(real)]);
  const exact = [
    '--topics',
    `.*${lab.name},.*${real.name}`,
    '--sync-groups',
    '--offset-lag-max',
    0,
    '--checkpoint-ms',
    500,
  ];
  const mirrors = [
    launch([
      'mirror',
      '--from',
      served.bootstrap,
      '--to',
      kafka.secureServers,
      '--to-config',
      config,
      ...exact,
    ]),
    launch([
      'mirror',
      '--to',
      served.bootstrap,
      '--from',
      kafka.secureServers,
      '--from-config',
      config,
      ...exact,
    ]),
  ];
  await expectSame(lab, real, `source.${lab.name}`);
  await expectSame(real, lab, `source.${real.name}`);
  for (const { child, output, ended } of mirrors) {
    await expect.poll(() => output.stderr, PATIENCE).toContain('would go round in a loop');
    child.kill('SIGINT');
    expect((await ended).code).toBe(0);
  }
  const push = ['copy', '--from', served.bootstrap, '--to', kafka.bootstrapServers, '--topics', lab.name];
  expect(await brokerlab(push)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/create +2 +3 +5020/),
  });
});

test('a mirror into Kafka repeats nothing when it resumes, and misses nothing of a source that went back', async () => {
  await using served = await serve();
  using lab = liveBench(served.bootstrap);
  using real = liveBench(kafka.bootstrapServers, lab.name);
  async function mirrorOnce(records: number) {
    using bridge = new Bridge();
    const endAt = (bootstrapServers) => bridge.end({ bootstrapServers, dialFrom: tcpDial });
    const plan = planOf(z.object(mirrorOptionsShape).parse({ topics: lab.name, identity: true }));
    const mirror = new Mirror(endAt(served.bootstrap), endAt(kafka.bootstrapServers), plan);
    await bridge.run(mirror.start());
    await expect.poll(() => mirror.status(), PATIENCE).toMatchObject({ records, lag: 0 });
    await bridge.run(mirror.stop());
    return mirror.status().leftOut;
  }
  await toPromise(lab.topic(1, { 'compression.type': 'zstd' }));
  await toPromise(lab.write(texts(0, 100)));
  expect(await mirrorOnce(100)).toEqual([]);
  const { value: saved } = await callRemote(served.dataDir, 'saveCheckpoint', { name: 'one' });
  await toPromise(lab.write(texts(100, 110)));
  expect(await mirrorOnce(10)).toEqual([]);
  await callRemote(served.dataDir, 'restoreCheckpoint', { checkpointId: saved.checkpointId });
  await toPromise(lab.write(texts(110, 130)));
  expect(await mirrorOnce(20)).toMatchObject([{ reason: 'rewound', detail: '100' }]);
  expect(valuesOf(await toPromise(real.read()))).toEqual(texts(0, 130));
});
