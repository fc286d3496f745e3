import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { WebHost } from '../../src/main/web/web-host.ts';
import { Bench, soon } from './support.ts';

test('no file is put or got without the token, or from another origin', async () => {
  const bench = await Bench.withCluster();
  const host = new WebHost(bench.workbench);
  onTestFinished(() => host.close());
  const url = await host.listen();
  const [made, sent] = [crypto.randomUUID(), crypto.randomUUID()];
  await bench.call('exportSnapshot', { file: { transferId: made, name: 'mine.zip' } });
  const strangers = [
    { base: new URL('/', url).href },
    { base: new URL(`/${'0'.repeat(32)}/`, url).href },
    ...['http://elsewhere.invalid', 'null'].map((origin) => ({ base: url, headers: { origin } })),
  ];
  for (const { base, headers } of strangers) {
    expect((await fetch(`${base}files/${made}`, { headers })).status).toBe(403);
    for (const method of ['PUT', 'OPTIONS'])
      expect((await fetch(`${base}files/${sent}`, { method, headers, body: 'x' })).status).toBe(403);
  }
  expect(readdirSync(join(bench.dataDir, 'transfers.brokerlab'))).toEqual([made]);
});

test('a page downloads a snapshot once, uploads it again, and leaves nothing behind', async () => {
  const bench = await Bench.withCluster();
  await bench.send('a');
  const host = new WebHost(bench.workbench);
  onTestFinished(() => host.close());
  const url = await host.listen();
  const [down, up] = [1, 2].map(() => ({ transferId: crypto.randomUUID(), name: 'mine.zip' }));
  const left = () => readdirSync(join(bench.dataDir, 'transfers.brokerlab'));

  await bench.call('exportSnapshot', { file: down });
  expect((await fetch(new URL(`/files/${down.transferId}`, url))).status).toBe(403);
  const response = await fetch(`${url}files/${down.transferId}`);
  expect(response.headers.get('content-disposition')).toBe('attachment');
  const body = await response.bytes();
  await soon(left).toEqual([]);

  expect((await fetch(`${url}files/..%2Fcluster%2Fcluster.sqlite`)).status).toBe(404);
  await fetch(`${url}files/${up.transferId}`, { method: 'PUT', body });
  expect((await bench.call('previewSnapshot', { file: up })).summary).toMatchObject({ producers: ['p'] });
  await bench.call('importSnapshot', { file: up, name: 'theirs' });
  expect(await bench.values()).toEqual(['a']);
  await bench.call('discardTransfer', { transferId: up.transferId });
  expect(left()).toEqual([]);
});
