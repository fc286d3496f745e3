import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { valueOf } from '../../src/main/cli/failure.ts';
import { Workbench } from '../../src/main/workbench/workbench.ts';
import { scratch } from '../hosts/support.ts';

/** A workbench in this process. It keeps every answer that it gave, refusals too. */
export function openBench(dataDir = scratch()) {
  const workbench = new Workbench(dataDir);
  const answers: unknown[] = [];
  let closing;
  const close = () => (closing ??= workbench.close());
  onTestFinished(close);

  function scope(id?: string) {
    const call = async (method, input = {}): Promise<ReturnType<typeof JSON.parse>> => {
      const outcome = await workbench.call(method, input, id);
      answers.push(outcome);
      return valueOf(outcome);
    };
    return { id, call, run: (command) => call('run', command), state: () => call('getState') };
  }

  async function connect(spec, secrets = {}) {
    const remote = scope(await scope().call('saveConnection', { spec: { name: 'real', ...spec }, secrets }));
    await remote.call('openConnection');
    return remote;
  }

  return { workbench, dataDir, answers, close, scope, connect };
}

export function filesHolding(folder: string, text: string): string[] {
  return globSync('**', { cwd: folder })
    .filter((name) => statSync(join(folder, name)).isFile())
    .filter((name) => readFileSync(join(folder, name)).includes(text));
}
