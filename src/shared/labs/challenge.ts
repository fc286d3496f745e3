import type { Bilingual } from '../words.ts';

/** Apart from Kafka's usual ports, and the same each time, so that a learner's program can keep its address. */
export const CHALLENGE_PORT = 19_092;

/** `waiting`: the brokers let the learner's program in, and it has not come yet. */
export type ChallengePhase = 'preparing' | 'waiting' | 'running' | 'passed' | 'failed';

export const hasVerdict = (phase: ChallengePhase): boolean => phase === 'passed' || phase === 'failed';

/** A program in one language, with the cluster's address filled in. */
export interface ChallengeProgram {
  name: string;
  /** Where to save it. A shell command has none. */
  file: string | null;
  /** What installs the client and runs the file. */
  run: string | null;
  starter: string;
  /** Null until it is asked for. */
  solution: string | null;
}

export interface ChallengeView {
  phase: ChallengePhase;
  bootstrapServers: string;
  /** The lab's measures that have a label, as they stand. */
  counters: { say: Bilingual; value: Bilingual }[];
  programs: ChallengeProgram[];
}
