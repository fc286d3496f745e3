import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { rawRequest, scratch } from '../hosts/support.ts';
import { brokerlab, ROOT, serve } from '../support/serve.ts';
import { outsideFolder, run, SLOW_MS, SYSTEM_ENV } from './support.ts';

const folder = outsideFolder();
const project = join(folder, 'project');
const npm = (...args: string[]) =>
  run('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], project);

beforeAll(() => {
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
});

function itRunsFrom(bin: string) {
  const installed = { command: [bin], env: SYSTEM_ENV };

  test(
    'it serves the page, takes records, and hands them on in a snapshot',
    { timeout: SLOW_MS },
    async () => {
      await using cluster = await serve({ ...installed, ui: true });
      const [, script] = /<script[^>]* src="([^"]+)"/.exec((await rawRequest(cluster.uiUrl)).text);
      expect((await rawRequest(new URL(script, cluster.uiUrl))).status).toBe(200);
      const topicOf = ({ bootstrap }) => ['--bootstrap-server', bootstrap, '--topic', 't'];
      const produce = ['console-producer', ...topicOf(cluster), '--compression-codec', 'lz4'];
      expect((await brokerlab(produce, { ...installed, input: '你好\n' })).code).toBe(0);

      const [snapshot, dataDir] = [join(scratch(), 'a.zip'), scratch()];
      await cluster.cli('snapshot', 'export', snapshot);
      expect((await brokerlab(['snapshot', 'import', snapshot, '--data', dataDir], installed)).code).toBe(0);
      await using copy = await serve({ ...installed, dataDir });
      expect(
        await copy.cli('console-consumer', ...topicOf(copy), '--from-beginning', '--max-messages', 1),
      ).toBe('你好\n');
    },
  );

  test("it lists the labs, and runs one with a user's code", async () => {
    const labs = JSON.parse((await brokerlab(['lab', 'list', '--json'], installed)).stdout);
    expect(labs.map(({ name }) => name)).toContain('acks-one');
    const { stdout } = await brokerlab(['lab', 'run', 'phone-prefix', '--json'], installed);
    expect(JSON.parse(stdout).passed).toBe(true);
  });
}

describe('from npm pack, into a project, with install scripts skipped', () => {
  let packed;
  const save = (name: string, text: string) => (writeFileSync(join(project, name), text), name);

  beforeAll(async () => {
    [packed] = Object.values(
      JSON.parse(await run('npm', ['pack', '--json', '--pack-destination', folder], ROOT)),
    );
    await npm('install', '--ignore-scripts', join(folder, packed.filename), 'kafkajs@2');
  }, SLOW_MS);

  itRunsFrom(join(project, 'node_modules/.bin/brokerlab'));

  test("the package holds the build, the labs and the types, and puts no node on the project's path", () => {
    const paths = packed.files.map(({ path }) => path);
    expect(paths.filter((path) => !/^(bin|out|resources\/labs)\//.test(path)).sort()).toEqual([
      'LICENSE',
      'README.md',
      'package.json',
      'resources/lab.schema.json',
      'src/main/library/api.d.ts',
    ]);
    const labsIn = (root) => readdirSync(join(root, 'resources/labs'), { recursive: true });
    expect(labsIn(join(project, 'node_modules/brokerlab'))).toEqual(labsIn(ROOT));
    expect(readdirSync(join(project, 'node_modules/.bin'))).toEqual(['brokerlab']);
  });

  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/library.md'), 'utf8'));

  test("the manual's example passes", async () => {
    const args = ['--test', '--test-reporter=tap', save('orders.test.mjs', example)];
    expect(await run('node', args, project)).toMatch(/^# pass 1\n# fail 0$/m);
  });

  test.each([
    ['require', "Promise.resolve(require('brokerlab'))"],
    ['import', "import('brokerlab')"],
  ])('CommonJS gets it by %s, and a cluster that is forgotten ends with its caller', async (_, load) => {
    const script = `${load}.then((library) => library.startCluster()).then(({ dataDir }) => console.log(dataDir))`;
    const dataDir = (await run('node', [save('forgetful.cjs', script)], project)).trim();
    expect(dataDir).toContain('brokerlab-');
    await expect.poll(() => existsSync(dataDir), { timeout: 30_000 }).toBe(false);
  });

  test('its types need no other package, and catch a mistake', async () => {
    const source = `import { startCluster } from 'brokerlab';
      await using cluster = await startCluster({ topics: { t: { partitions: 2 } } });
      export const lost: number = (await cluster.ledger()).verdicts.lost;
      // @ts-expect-error
      await cluster.inject({ type: 'net.stall' });`;
    const tsc = [
      join(ROOT, 'node_modules/typescript/bin/tsc'),
      '--noEmit',
      '--strict',
      '--module',
      'nodenext',
    ];
    expect(
      await run(process.execPath, [...tsc, '--target', 'es2022', save('typed.mts', source)], project),
    ).toBe('');
  });
});

describe('from the git URL of the last commit, globally', () => {
  const prefix = join(folder, 'global');
  const url = `git+file://${ROOT}`;
  beforeAll(() => npm('install', '--global', '--prefix', prefix, url), SLOW_MS);

  itRunsFrom(join(prefix, 'bin/brokerlab'));
});
