// Times `brokerlab lab run` from launch to exit, and the longest scrub, for every lab. Run `npm run build` first.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { valueOf } from '../src/main/cli/failure.ts';
import { Workbench } from '../src/main/workbench/workbench.ts';
import { LAB_SCOPE } from '../src/shared/labs/view.ts';
import { BUILT } from '../test/support/serve.ts';

const folder = mkdtempSync(join(tmpdir(), 'brokerlab-bench-'));
const workbench = new Workbench(folder);
const call = async (method, input = {}) => valueOf(await workbench.call(method, input, LAB_SCOPE));

async function timeMs(work: () => unknown) {
  const startMs = performance.now();
  await work();
  return Math.round(performance.now() - startMs);
}

function runCommand(name: string) {
  const [node, script] = BUILT;
  const { status, stderr } = spawnSync(node, [script, 'lab', 'run', name]);
  if (status !== 0) throw new Error(`${name} failed: ${stderr}`);
}

const rows = {};
for (const { name, kind } of await call('listLabs')) {
  if (kind === 'challenge') continue;
  const runMs = await timeMs(() => runCommand(name));
  const openMs = await timeMs(() => call('openLab', { name }));
  const { endMs } = (await call('getState')).lab;
  await call('seekLab', { atMs: endMs });
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  // Going back is a replay from the start, so a step back from the end is the longest.
  const scrubMs = await timeMs(() => call('seekLab', { atMs: endMs - 1 }));
  const gradeMs = kind === 'incident' ? await timeMs(gradeSolution) : '';
  delays.disable();
  rows[name] = { runMs, openMs, scrubMs, gradeMs, longestStallMs: Math.round(delays.max / 1e6) };
}
console.table(rows);
await workbench.close();
rmSync(folder, { recursive: true });

async function gradeSolution() {
  await call('showSolution');
  await call('restartLab', { setup: (await call('getState')).lab.solution.setup });
  await call('gradeFix');
}
