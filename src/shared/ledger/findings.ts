import type { OffsetRange } from '../events/cluster.ts';
import type { Payload } from '../records.ts';
import type { Cause, Cure } from './causes.ts';

/** docs/ledger.md defines each. */
export const VERDICTS = [
  'lost',
  'written-despite-error',
  'skipped',
  'duplicated',
  'reordered',
  'redelivered',
] as const;
export type Verdict = (typeof VERDICTS)[number];

/** A stretch of one partition that one leader wrote. */
export interface RecordRange extends OffsetRange {
  readonly leaderEpoch: number;
}

/** The records of one partition that met the same fate for the same reason. */
export interface Finding {
  id: number;
  verdict: Verdict;
  topic: string;
  /** A finding outlives its topic, whose name another may take. */
  topicId: string;
  partition: number;
  count: number;
  /** Worked out from the wire, and not seen. */
  inferred: boolean;
  /** The producer's client id, or the group. */
  subject: { type: 'producer' | 'group'; name: string };
  /** Empty for records that never reached a log. Of a very long list, only the first are kept. */
  ranges: RecordRange[];
  foundAtMs: number;
  /** In the order in which they happened. `wordCause` puts each into a sentence. */
  causes: Cause[];
  cure: Cure;
  /** The causes and the cure as one paragraph of English. */
  cause: string;
}

/** Records that would get a verdict if their group's members died now. The range may hold others too. */
export interface Stake extends OffsetRange {
  verdict: 'skipped' | 'duplicated';
  count: number;
}

export interface FindingRecord {
  /** Null for a record that never reached a log. */
  offset: number | null;
  leaderEpoch: number;
  /** Null where the ledger does not have it, and the log no longer does or cannot be read. */
  content: { key: Payload | null; value: Payload | null } | null;
}

export interface LedgerCounters {
  /** Records that brokers acknowledged, to any client, or that a built-in producer wrote with acks=0. */
  acknowledged: number;
  /** Records that built-in consumers processed, repeats included. */
  processed: number;
  /** Those repeats that an upsert or a stored offset made harmless. They get no verdict. */
  absorbed: number;
  /** The records under each verdict. */
  verdicts: Record<Verdict, number>;
  /** Rises whenever a finding appears, changes or is withdrawn. */
  revision: number;
}
