import type { LabKind } from '../../../shared/labs/lab.ts';

export type Phase = 'predict' | 'watch' | 'explain' | 'fix' | 'task' | 'attempt' | 'hints';

/** The tabs of the guide. `LabGuide` has a panel for each phase. */
export const PHASES: Record<LabKind, readonly [Phase, ...Phase[]]> = {
  tour: ['predict', 'watch', 'explain'],
  incident: ['predict', 'watch', 'explain', 'fix'],
  challenge: ['task', 'attempt', 'hints'],
};
