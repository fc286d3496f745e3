import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestContext } from 'vitest';
import { programsOf } from '../../src/main/labs/challenge/programs.ts';
import { COURSE_DIR } from '../../src/main/labs/course-folder.ts';
import { readLab } from '../../src/main/labs/file/lab.ts';
import { LabFolder } from '../../src/main/workbench/labs/lab-folder.ts';
import { launch, ROOT } from '../support/serve.ts';

type Context = Pick<TestContext, 'onTestFinished'>;

export const courseLab = (name: string) => readLab(new LabFolder(COURSE_DIR).textOf(name));

/** Saves a program as a learner would, and starts it. It is ended with the test, or by the returned function. */
export function startProgram({ onTestFinished }: Context, command: string[], file: string, code: string) {
  const folder = mkdtempSync(join(tmpdir(), 'brokerlab-'));
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  writeFileSync(join(folder, file), code);
  const child = spawn(command[0], [...command.slice(1), file], {
    cwd: folder,
    detached: true,
    stdio: 'ignore',
  });
  const stop = () =>
    void (child.exitCode === null && !child.signalCode && process.kill(-child.pid, 'SIGKILL'));
  onTestFinished(() => {
    stop();
    rmSync(folder, { recursive: true, force: true });
  });
  return stop;
}

export interface Entry {
  name: string;
  language: string;
  command: string[];
  part: 'starter' | 'solution';
  /** Replacements that make another program of it. */
  edits?: [string | RegExp, string][];
}

/** Takes a challenge on the command line, with one of its own programs. `missed` counts the goals from 1. */
export async function take(context: Context, { name, language, command, part, edits = [] }: Entry) {
  const { child, line, ended } = launch(['lab', 'challenge', name, '--port', 0, '--json']);
  context.onTestFinished(() => void child.kill());
  const programs = programsOf(courseLab(name), await line('ready'), true);
  const program = programs.find((each) => each.name === language);
  let code = program[part];
  for (const [from, to] of edits) {
    if (code === (code = code.replace(from, to))) throw new Error(`The program has no ${from}.`);
  }
  const stop = startProgram(context, command, program.file ?? 'program.sh', code);
  const { code: exitCode, stdout } = await ended;
  stop();
  const result = JSON.parse(stdout.split('\n')[1]);
  const missed = result.goals.flatMap(({ isMet }, index) => (isMet ? [] : index + 1));
  return { ...result, exitCode, missed };
}
