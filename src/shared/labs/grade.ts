import { defineWords, type Bilingual } from '../words.ts';

/** What every fix must also do, whatever its lab's goals. */
export const GUARD_WORDS = defineWords(
  {
    steps: 'Every step of the incident takes place',
    work: 'The producers and consumers still do their work',
    faults: 'Every fault strikes',
  },
  {
    steps: '事故的每一步都照常发生',
    work: '生产者和消费者仍在完成各自的工作',
    faults: '每个故障都确实触发',
  },
);

/** Why a goal was missed, or a run stopped. */
export interface Objection {
  /** In English. It may quote the lab's measures, for its author. */
  message: string;
  /** For a learner, where the message does quote them. */
  plain?: Bilingual;
}

export interface GoalResult {
  say: Bilingual;
  /** It is one of `GUARD_WORDS`, and not the lab's own. */
  isGuard: boolean;
  /** Null if the run ended before it could be judged. */
  isMet: boolean | null;
  objection: Objection | null;
}

/** A fix is tried on one seed after another, until one fails it. */
export interface Grade {
  passed: boolean;
  /** Those that were tried. The goals are as judged on the last. */
  seeds: number[];
  goals: GoalResult[];
}
