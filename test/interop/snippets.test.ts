import { execFile, spawn } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { callRemote } from '../../src/main/web/remote.ts';
import { CLIENTS, snippetOf, type Client, type Snippet } from '../../src/renderer/connect/snippets.ts';
import { classpath, KAFKA_VERSION, LIGHT_JVM } from '../kafka/support/jars.ts';
import { ROOT, serve } from '../support/serve.ts';
import { DRIVERS, pythonProgram } from './install.ts';

const run = promisify(execFile);
/** It would end a literal, or run as a command, in any of the languages. */
const GROUP = `-账单 "a" 'b' \\u0022 \\ $(exit 1) \${c} \`d\``;
/** Of seven partitions, Java's hash of the snippets' key picks this one, and librdkafka's own does not. */
const PARTITION = 4;

/** Saves the snippet as a user would, and gives the command that runs it. */
async function prepare(client: Client, { file = 'snippet.sh', code }: Snippet): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), 'brokerlab-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, file);
  writeFileSync(path, code);
  switch (client) {
    case 'Java': {
      const libraries = await classpath([
        `org.apache.kafka:kafka-clients:${KAFKA_VERSION}`,
        'org.slf4j:slf4j-simple:1.7.36',
      ]);
      return ['java', ...LIGHT_JVM, '-Dfile.encoding=UTF-8', '-cp', libraries, path];
    }
    case 'Python':
      return [...(await pythonProgram('')).slice(0, -1), path];
    case 'Go':
      for (const name of ['go.mod', 'go.sum']) copyFileSync(join(DRIVERS, 'go', name), join(folder, name));
      await run('go', ['build', '-buildvcs=false', '-o', 'snippet'], { cwd: folder });
      return [join(folder, 'snippet')];
    case 'Node':
      symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
      return [process.execPath, path];
    case 'kcat':
      return ['sh', path];
  }
}

test.each(CLIENTS)(
  "%s's snippets write a record where Java would, read it, and commit it",
  async (client) => {
    const served = await serve();
    onTestFinished(() => served.dispose());
    const call = async (method, input = {}) => (await callRemote(served.dataDir, method, input)).value;
    await call('run', { type: 'topic.create', topic: 'my.orders', partitions: 7 });
    const target = { servers: served.bootstrap.split(','), topic: 'my.orders', group: GROUP };

    const [producer, ...producerArguments] = await prepare(client, snippetOf(client, 'produce', target));
    await run(producer, producerArguments);

    const [consumer, ...consumerArguments] = await prepare(client, snippetOf(client, 'consume', target));
    const child = spawn(consumer, consumerArguments, { detached: true, stdio: ['ignore', 'pipe', 'ignore'] });
    onTestFinished(() => void process.kill(-child.pid, 'SIGKILL'));
    let output = '';
    child.stdout.on('data', (text) => (output += text));
    const soon = (read) => expect.poll(read, { timeout: 60_000, interval: 200 });
    await soon(() => output).toMatch(/key'?: (b')?hello/);
    await soon(async () => (await call('getState')).groups).toMatchObject([
      {
        groupId: GROUP,
        offsets: expect.arrayContaining([expect.objectContaining({ partition: PARTITION, offset: 1 })]),
        totalLag: 0,
        rebalances: { count: 1, isRunning: false },
      },
    ]);
  },
);
