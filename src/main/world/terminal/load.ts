import { wait, type Task } from '../../runtime/task.ts';

type Tools = typeof import('../../tools/line/run-line.ts');

let tools: Tools | undefined;

/** A module loads only by promise, so a simulation calls this before its virtual clock starts. */
export async function preloadTerminal(): Promise<Tools> {
  return (tools ??= await import('../../tools/line/run-line.ts'));
}

/** Waits only on first need. */
export function* loadTerminal(): Task<Tools> {
  const outcome =
    tools ?? (yield* wait<Tools | Error>((resume) => void preloadTerminal().then(resume, resume)));
  if (outcome instanceof Error) throw outcome;
  return outcome;
}
