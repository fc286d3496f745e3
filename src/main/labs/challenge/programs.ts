import type { ChallengeProgram } from '../../../shared/labs/challenge.ts';
import type { Lab } from '../file/lab.ts';

const ADDRESS = /\{\{\s*address\s*\}\}/g;

export function programsOf(lab: Lab, bootstrapServers: string, withSolutions: boolean): ChallengeProgram[] {
  const addressed = (code: string): string => code.replace(ADDRESS, bootstrapServers);
  return Object.entries(lab.programs).map(([name, { file = null, run = null, starter, solution }]) => ({
    name,
    file,
    run,
    starter: addressed(starter),
    solution: withSolutions && solution ? addressed(solution) : null,
  }));
}
