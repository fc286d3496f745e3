import { LOOPBACK, portSchema } from '../../../shared/cluster/spec.ts';
import { CHALLENGE_PORT } from '../../../shared/labs/challenge.ts';
import type { Objection } from '../../../shared/labs/grade.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Attempt } from '../../labs/challenge/attempt.ts';
import { programsOf } from '../../labs/challenge/programs.ts';
import type { Lab } from '../../labs/file/lab.ts';
import { wordFilled, type FilledText } from '../../labs/text/template.ts';
import { toPromise } from '../../runtime/task.ts';
import { printable } from '../../tools/support/text.ts';
import { findFreePorts } from '../../workbench/clusters/free-ports.ts';
import { Arena } from '../../workbench/labs/challenge/arena.ts';
import { describeFinding } from '../support/finding.ts';
import { onStopSignal } from '../support/signals.ts';

export interface ChallengeOptions {
  port?: number;
  wait: number;
  starter?: string;
  solution?: string;
  hints?: true;
  json?: true;
}

const printableLines = (text: string): string => text.replace(/[^\n\t]+/g, printable);
const plainly = ({ plain, message }: Objection): string => plain?.en ?? message;
const tell = (text: FilledText | null | undefined): void => {
  if (text) console.error(printableLines(wordFilled(text.en).trimEnd()));
};

export async function challenge(lab: Lab, options: ChallengeOptions): Promise<void> {
  if (lab.kind !== 'challenge') throw new UserError('This lab is not a challenge. Use brokerlab lab run.');
  const { racks } = lab.setup.cluster;
  portSchema.parse(options.port ?? 0);
  const language = options.solution ?? options.starter;
  if (language !== undefined) {
    const address = racks.map((_, id) => `${LOOPBACK}:${(options.port ?? CHALLENGE_PORT) + id}`).join();
    return printProgram(lab, language, address, options.solution === undefined ? 'starter' : 'solution');
  }

  const stop = Promise.withResolvers<never>();
  const unlisten = onStopSignal(() => stop.reject(new UserError('The challenge was stopped.')));
  // A signal during the set-up is heeded once there is a cluster to remove.
  stop.promise.catch(() => {});
  let arena: Arena | undefined;
  try {
    const port =
      options.port ?? (await toPromise(findFreePorts(LOOPBACK, CHALLENGE_PORT, racks.length, new Set())));
    let toldCount = 0;
    const onChange = (): void => {
      if (arena) toldCount = tellSteps(lab, arena.attempt, toldCount);
    };
    arena = await Arena.open({ lab, port, patienceMs: options.wait * 1000, onChange });
    tell(arena.attempt.script.texts.get('intro'));
    if (options.hints) arena.attempt.hints.forEach(tell);
    console.log(`ready ${arena.bootstrapServers}`);
    await Promise.race([arena.verdict, stop.promise]);
    await report(arena, options);
  } finally {
    await arena?.close();
    unlisten();
  }
}

function printProgram(lab: Lab, language: string, address: string, part: 'starter' | 'solution'): void {
  const programs = programsOf(lab, address, true).filter((program) => program[part] !== null);
  const code = programs.find(({ name }) => name.toLowerCase() === language.toLowerCase())?.[part];
  const names = programs.map(({ name }) => name).join(', ') || 'none';
  if (!code) throw new UserError(`This challenge has no such program in ${language}. It has: ${names}.`);
  console.log(printableLines(code.trimEnd()));
}

/** Tells of the steps that have ended since, and returns how many have in all. */
function tellSteps(lab: Lab, { script }: Attempt, toldCount: number): number {
  const ended = script.steps.filter(({ endMs }) => endMs !== null);
  for (const [index, { isBorneOut, explain }] of ended.entries()) {
    if (index < toldCount || !isBorneOut) continue;
    console.error(
      printable(`Step ${index + 1} of ${lab.steps.length}: ${lab.steps[index]?.title?.en ?? 'done'}`),
    );
    tell(explain);
  }
  return ended.length;
}

async function report({ attempt, world }: Arena, { json }: ChallengeOptions): Promise<void> {
  const passed = attempt.phase === 'passed';
  const { halt } = attempt;
  const findings = await world.call('listFindings', {});
  if (!passed) process.exitCode = 1;
  if (json) {
    const goals = attempt.goals.map(({ say, isMet, objection }) => ({
      say: say.en,
      isMet,
      objection: objection?.message ?? null,
    }));
    return console.log(JSON.stringify({ passed, halt: halt?.message ?? null, goals, findings }));
  }
  tell(attempt.script.texts.get('explain'));
  const lines = [
    ...(halt
      ? [plainly(halt)]
      : attempt.goals.map(({ say, objection }) =>
          objection ? `missed  ${say.en}\n        ${plainly(objection)}` : `met     ${say.en}`,
        )),
    ...findings.map(describeFinding),
    passed ? 'Passed.' : 'Failed.',
  ];
  console.log(printableLines(lines.join('\n')));
}
