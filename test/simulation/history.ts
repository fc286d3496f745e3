/** What the clients' own code saw: all that the checkers know of them. */

export interface Send {
  /** The record's value, unique in a run. */
  readonly value: string;
  readonly topic: string;
  readonly partition: number;
  readonly producer: string;
  /** Counts the producer's processes. */
  readonly life: number;
  /** Rises with each send of the run. */
  readonly order: number;
  readonly idempotent: boolean;
  outcome: 'pending' | 'acknowledged' | 'failed';
  offset?: number;
}

export interface Transaction {
  readonly sends: Send[];
  /** `unknown` once a commit was asked for, until it is confirmed. */
  outcome: 'open' | 'unknown' | 'committed' | 'aborted';
}

export interface Processing {
  readonly group: string;
  readonly topic: string;
  readonly partition: number;
  readonly leaderEpoch: number;
  readonly offset: number;
  readonly value: string;
}

export class History {
  readonly sends: Send[] = [];
  readonly transactions: Transaction[] = [];
  readonly processed: Processing[] = [];
}
