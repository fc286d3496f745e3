// Imports and exports a large file in each format, by the command line and by the API that the page calls.
// Linux only: memory is read from /proc.
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { callRemote } from '../src/main/web/remote.ts';
import { BUILT, launch, serve } from '../test/support/serve.ts';
import { cpuMs, peakMb, resetPeak } from './usage.ts';

const CHUNK_RECORDS = 10_000;

const { values } = parseArgs({ options: { records: { type: 'string', default: '2000000' } } });
const records = Math.ceil(Number(values.records) / CHUNK_RECORDS) * CHUNK_RECORDS;
const folder = mkdtempSync(join(tmpdir(), 'brokerlab-bench-'));
await using served = await serve({ command: BUILT, settings: { 'num.partitions': 6 } });

const keyOf = (n: number) => `0138${String(n % 99_991).padStart(8, '0')}`;
const valueOf = (n: number) => JSON.stringify({ order: n, city: '杭州', note: 'x'.repeat(50 + (n % 20)) });
const LINES = {
  jsonl: (n: number) => JSON.stringify({ key: keyOf(n), value: valueOf(n) }),
  csv: (n: number) => `${keyOf(n)},"${valueOf(n).replaceAll('"', '""')}"`,
  txt: valueOf,
};

function sample(extension: keyof typeof LINES) {
  const path = join(folder, `sample.${extension}`);
  if (extension === 'csv') appendFileSync(path, 'key,value\n');
  for (let first = 0; first < records; first += CHUNK_RECORDS)
    appendFileSync(
      path,
      Array.from({ length: CHUNK_RECORDS }, (_, n) => `${LINES[extension](first + n)}\n`).join(''),
    );
  return path;
}

/** Each gives the CPU time and the peak memory of the process that does the work. */
async function byCommand(...args: string[]) {
  const { child, ended } = launch(['records', ...args, '--bootstrap-server', served.bootstrap], {
    command: BUILT,
  });
  let usage = { cpuMs: 0, peakMb: 0 };
  const timer = setInterval(() => {
    const now = { cpuMs: cpuMs(child.pid), peakMb: peakMb(child.pid) };
    if (now.peakMb > 0) usage = now;
  }, 20);
  child.once('exit', () => clearInterval(timer));
  const { code, stderr } = await ended;
  if (code !== 0) throw new Error(stderr);
  return usage;
}

async function byApi(method, input) {
  resetPeak(served.pid);
  const beforeMs = cpuMs(served.pid);
  const outcome = await callRemote(served.dataDir, method, input);
  if (outcome.value?.records !== records) throw new Error(JSON.stringify(outcome));
  return { cpuMs: cpuMs(served.pid) - beforeMs, peakMb: peakMb(served.pid) };
}

const rows = {};
async function measure(name: string, work: () => Promise<{ cpuMs: number; peakMb: number }>) {
  const startMs = performance.now();
  const usage = await work();
  rows[name] = {
    'records/s': Math.round((1000 * records) / (performance.now() - startMs)),
    'records/CPU s': Math.round((1000 * records) / usage.cpuMs),
    'peak MB': Math.round(usage.peakMb),
  };
}

try {
  for (const format of ['jsonl', 'csv', 'txt'] as const) {
    const [path, topic, out] = [sample(format), `from-${format}`, join(folder, `out.${format}`)];
    await measure(`import ${format}, command`, () => byCommand('import', path, '--topic', topic));
    await measure(`import ${format}, API`, () =>
      byApi('importRecords', { file: { path }, topic: `${topic}-api` }),
    );
    if (format === 'txt') continue;
    await measure(`export ${format}, command`, () => byCommand('export', out, '--topic', topic));
    await measure(`export ${format}, API`, () =>
      byApi('exportRecords', { file: { path: out }, topic, format }),
    );
  }
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
