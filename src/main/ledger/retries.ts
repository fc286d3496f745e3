import type { Cause } from '../../shared/ledger/causes.ts';
import type { RecordRange } from '../../shared/ledger/findings.ts';
import { held, type History } from './history.ts';
import type { Acknowledgement } from './loss.ts';
import { countOf, overlaps, type Spans } from './spans.ts';
import type { Judgement } from './verdict.ts';

/** One append of a batch. */
export interface Copy extends RecordRange {
  readonly acknowledgement: Acknowledgement;
  /** In each epoch, the first copy of a later batch of the same producer that was appended before this one. */
  readonly overtakenBy: RecordRange[];
  /** Its broker answered with success. */
  confirmed?: true;
}

/** A batch of a built-in producer, or records that an outside one seems to have retried. */
export interface SentBatch {
  readonly producer: string;
  /** In the order of their appends. */
  readonly copies: Copy[];
  outcome: 'pending' | 'delivered' | 'failed';
  /** The error that made the producer try again, and the one that it gave up on. */
  retryCode?: string;
  failureCode?: string;
  /** For an outside producer: the error that it was sent for the first copy, or null for no answer. */
  readonly unheard?: { code: string | null };
}

/** Records that a producer with acks=0 counted as sent. With no offsets, they are numbered as they go missing. */
export interface Unarrived {
  readonly producer: string;
  readonly brokerId: number;
  readonly missing: Spans;
  nextNumber: number;
}

/** What went other than "sent, appended once, acknowledged". Only these batches are kept one by one. */
export interface Mishaps {
  batches: SentBatch[];
  unarrived: Unarrived[];
  /** The verdicts of batches too old to keep. */
  closed: Judgement[];
}

export function isMishap({ copies, outcome }: SentBatch): boolean {
  return (
    copies.length > 1 || copies.some(({ overtakenBy }) => outcome === 'failed' || overtakenBy.length > 0)
  );
}

/** The acknowledged copy of each delivered batch of which the log holds none. */
export function vanishedCopies(batches: readonly SentBatch[], history: History): Copy[] {
  const log = held(history);
  return batches
    .filter(({ outcome, copies }) => outcome === 'delivered' && !copies.some((copy) => overlaps(log, copy)))
    .flatMap(({ copies }) => copies.findLast(({ confirmed }) => confirmed) ?? copies.slice(-1));
}

export function judgeMishaps({ batches, unarrived, closed }: Mishaps, history: History): Judgement[] {
  const log = held(history);
  return [
    ...closed,
    ...batches.flatMap((batch) => judgeSurvivors(batch, log)),
    ...unarrived.filter(({ missing }) => missing.length > 0).map(judgeUnarrived),
  ];
}

function judgeSurvivors(batch: SentBatch, log: readonly RecordRange[]): Judgement[] {
  const [first, second] = batch.copies.filter((copy) => overlaps(log, copy));
  if (!first) return [];
  const { producer, retryCode, failureCode, unheard } = batch;
  const about = {
    subject: { type: 'producer', name: producer },
    incident: [first.leaderEpoch, retryCode, unheard],
    inferred: unheard !== undefined,
  } as const;
  const appended: Cause = { type: 'appended', brokerId: first.acknowledgement.brokerId };
  const retried: Cause[] = retryCode ? [{ type: 'attempt-failed', code: retryCode }] : [];
  if (unheard)
    retried.push({ type: 'success-unheard', ...unheard }, { type: 'sent-again', clientId: producer });
  const judgements: Judgement[] = [];
  if (failureCode) {
    const causes: Cause[] = [appended, { type: 'reported-failed', code: failureCode }];
    const incident = [first.leaderEpoch, failureCode];
    judgements.push({
      ...about,
      verdict: 'written-despite-error',
      incident,
      records: placeOf(first),
      causes,
      cure: 'unknown-outcome',
    });
  }
  if (second) {
    const causes: Cause[] = [appended, ...retried, { type: 'stored-again' }];
    judgements.push({
      ...about,
      verdict: 'duplicated',
      records: placeOf(second),
      causes,
      cure: 'idempotence',
    });
  }
  if (first.overtakenBy.some((later) => overlaps(log, later))) {
    const causes: Cause[] = [...retried, { type: 'overtaken' }];
    judgements.push({
      ...about,
      verdict: 'reordered',
      records: placeOf(first),
      causes,
      cure: 'ordered-retries',
    });
  }
  return judgements;
}

function placeOf({ leaderEpoch, startOffset, endOffset }: Copy): RecordRange {
  return { leaderEpoch, startOffset, endOffset };
}

function judgeUnarrived({ producer, brokerId, missing }: Unarrived): Judgement {
  return {
    verdict: 'lost',
    subject: { type: 'producer', name: producer },
    incident: ['unarrived', brokerId],
    records: { count: countOf(missing) },
    causes: [{ type: 'sent-unconfirmed', brokerId }, { type: 'never-appended' }],
    cure: 'acks-all',
  };
}
