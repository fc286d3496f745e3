import { once } from 'node:events';
import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { WebHost } from '../../src/main/web/web-host.ts';
import { Workbench } from '../../src/main/workbench/workbench.ts';
import { addressIn, rawRequest, scratch } from './support.ts';

const GET_STATE = JSON.stringify({ id: '1', method: 'getState', input: {} });
const EMPTY = { id: '1', outcome: { ok: true, value: expect.objectContaining({ phase: 'empty' }) } };
let workbench, host, url, pageDir;

beforeEach(async () => {
  const folder = scratch();
  pageDir = join(folder, 'page');
  mkdirSync(join(pageDir, 'assets'), { recursive: true });
  mkdirSync(join(folder, 'page-private'));
  writeFileSync(join(pageDir, 'index.html'), '<h1>page</h1>');
  writeFileSync(join(pageDir, 'assets/页 面.js'), 'script');
  writeFileSync(join(folder, 'page-private/secret.js'), 'secret');
  workbench = new Workbench(join(folder, 'data'));
  host = new WebHost(workbench, pageDir);
  url = new URL(await host.listen());
});

afterEach(async () => {
  host.close();
  await workbench.close();
});

const api = () => new URL('api', url);

async function overSocket(address, options, question = GET_STATE) {
  const socket = new WebSocket(address, options);
  await once(socket, 'open');
  socket.send(question);
  const [answer] = await once(socket, 'message');
  socket.close();
  return JSON.parse(answer);
}

test('the page and its assets come with their types and a policy that allows no outside script', async () => {
  const page = await rawRequest(url);
  expect(page).toMatchObject({ status: 200, text: '<h1>page</h1>' });
  expect(page.headers['content-security-policy']).toContain("script-src 'self';");
  expect(page.headers['referrer-policy']).toBe('no-referrer');
  const script = await rawRequest(new URL('assets/页 面.js?v=1', url));
  expect(script).toMatchObject({
    status: 200,
    headers: { 'content-type': 'text/javascript; charset=utf-8' },
  });
  expect((await rawRequest(url.href.slice(0, -1))).headers.location).toBe(url.pathname);
});

test.each(['../page-private/secret.js', '..%2fpage-private%2fsecret.js', '%zz.js', '%00.js', 'assets'])(
  'the path %s names no file of the page',
  async (path) => {
    expect((await rawRequest(url, { path: url.pathname + path })).status).toBe(404);
  },
);

test('the API answers over a POST and over a socket, under either loopback name', async () => {
  expect(url.hostname).toBe('127.0.0.1');
  expect(JSON.parse((await rawRequest(api(), { body: GET_STATE })).text)).toEqual(EMPTY);
  expect(await overSocket(api(), { origin: url.origin })).toEqual(EMPTY);
  const name = `localhost:${url.port}`;
  expect(await overSocket(api(), { origin: `http://${name}`, headers: { host: name } })).toEqual(EMPTY);
});

test.each(['', `/${'0'.repeat(32)}`, '/short'])('nothing is served with "%s" for a token', async (prefix) => {
  expect((await rawRequest(`${url.origin}${prefix}/`)).status).toBe(403);
  expect((await rawRequest(`${url.origin}${prefix}/api`, { body: GET_STATE })).status).toBe(403);
  await expect(overSocket(`${url.origin}${prefix}/api`)).rejects.toThrow('403');
});

test.each([
  { origin: 'http://elsewhere.invalid' },
  { origin: 'http://127.0.0.1:1' },
  { origin: 'null' },
  { host: 'rebound.invalid', origin: 'http://rebound.invalid' },
  { host: '127.0.0.1.rebound.invalid' },
])('the token does not admit %o', async (headers) => {
  expect((await rawRequest(url, { headers })).status).toBe(403);
  expect((await rawRequest(api(), { headers, body: GET_STATE })).status).toBe(403);
  await expect(overSocket(api(), { headers })).rejects.toThrow('403');
});

test.each([
  ['{', 'A question is a JSON object'],
  ['null', 'A question is a JSON object'],
  ['{"id":"1","method":"constructor","input":{}}', 'no method constructor'],
  ['{"id":"1","method":"createCluster","input":{"racks":[]}}', 'A cluster needs a broker.'],
  ['{"id":"1","method":"run","input":{"type":"net.heal"}}', 'No cluster is open.'],
])('the question %s gets a failure as data', async (question, message) => {
  expect((await overSocket(api(), {}, question)).outcome.failure.message).toContain(message);
});

test('a question past the limit is refused before it is read', async () => {
  const { status } = await rawRequest(api(), { headers: { 'content-length': 2 ** 30 }, body: '' });
  expect(status).toBe(413);
});

test('each launch has its own token, in a file for its owner alone', async () => {
  const file = join(workbench.dataDir, 'brokerlab.url');
  expect(addressIn(workbench.dataDir)).toBe(url.href);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600);
  host.close();
  expect(existsSync(file)).toBe(false);

  host = new WebHost(workbench);
  const next = new URL(await host.listen());
  expect(next.pathname).not.toBe(url.pathname);
  expect((await rawRequest(next)).text).toContain('only under `serve --ui`');
});
