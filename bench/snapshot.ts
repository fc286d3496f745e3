// Exports and imports a large cluster, beside a copy of its folder. Linux only: memory is read from /proc.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { callRemote } from '../src/main/web/remote.ts';
import { BUILT, serve } from '../test/support/serve.ts';
import { peakMb, resetPeak, residentMb, wakeMemory } from './usage.ts';

const REPLICAS = 3;
const LINE = `${'x'.repeat(999)}\n`;

const { values } = parseArgs({ options: { gigabytes: { type: 'string', default: '5' } } });
const folder = mkdtempSync(join(tmpdir(), 'brokerlab-bench-'));
const zip = join(folder, 'snapshot.zip');
await using served = await serve({ command: BUILT, settings: { 'num.partitions': 6 } });

async function fill(sizeBytes: number) {
  const kcat = spawn('kcat', ['-P', '-b', served.bootstrap, '-t', 'large'], {
    stdio: ['pipe', 'inherit', 'inherit'],
  });
  const chunk = Buffer.from(LINE.repeat(1000));
  for (let sent = 0; sent < sizeBytes; sent += chunk.length)
    if (!kcat.stdin.write(chunk)) await once(kcat.stdin, 'drain');
  kcat.stdin.end();
  await once(kcat, 'close');
}

/** Each starts with nothing left for the disk to do. */
async function measure(work: () => unknown) {
  execFileSync('sync');
  wakeMemory(folder, Number(values.gigabytes) * 1e9);
  resetPeak(served.pid);
  const [beforeMb, startMs] = [residentMb(served.pid), performance.now()];
  await work();
  const seconds = (performance.now() - startMs) / 1000;
  execFileSync('sync');
  const untilFlushed = (performance.now() - startMs) / 1000;
  return { seconds, untilFlushed, extraMb: peakMb(served.pid) - beforeMb };
}

async function call(method: 'exportSnapshot' | 'importSnapshot') {
  const outcome = await callRemote(served.dataDir, method, { file: { path: zip } });
  if (!outcome.ok) throw new Error(outcome.failure.message);
}

try {
  await fill((Number(values.gigabytes) * 1e9) / REPLICAS);
  const copy = await measure(() =>
    execFileSync('cp', ['-r', join(served.dataDir, 'cluster'), join(folder, 'copy')]),
  );
  rmSync(join(folder, 'copy'), { recursive: true });
  const rows = {
    'cp -r': copy,
    export: await measure(() => call('exportSnapshot')),
    'import, until it runs': await measure(() => call('importSnapshot')),
  };
  console.log(`${(statSync(zip).size / 1e9).toFixed(2)} GB`);
  const entries = Object.entries(rows).map(([name, { seconds, untilFlushed, extraMb }]) => [
    name,
    {
      seconds: seconds.toFixed(2),
      'speed against cp': (copy.seconds / seconds).toFixed(2),
      'seconds until flushed': untilFlushed.toFixed(2),
      'against cp and sync': (copy.untilFlushed / untilFlushed).toFixed(2),
      'extra MB': Math.round(extraMb),
    },
  ]);
  console.table(Object.fromEntries(entries));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
