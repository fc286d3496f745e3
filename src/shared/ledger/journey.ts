import type { NodeState } from '../cluster/status.ts';
import type { PartitionChoice } from '../events/client.ts';
import type { Election, PartitionRef } from '../events/cluster.ts';
import type { Fault } from '../faults/fault.ts';
import type { ConsumerExit, Damage, Expulsion, Resumption } from './causes.ts';
import type { Finding, FindingRecord, Verdict } from './findings.ts';

/** What a producer did with a record. Only built-in producers are seen from inside. */
export type ProducerStep = { producer: string } & (
  | { type: 'partitioned'; choice: PartitionChoice }
  | { type: 'sent'; brokerId: number; acks: number; attempt: number }
  | { type: 'retried' | 'reported-failed'; code: string }
  | { type: 'reported-sent' }
);

export type BrokerStep = { brokerId: number } & (
  | { type: 'appended'; producer: string; acks: number; outside: boolean }
  | { type: 'acknowledged'; producer: string; repeat: boolean }
  /** A null code is no answer at all. */
  | { type: 'unacknowledged'; producer: string; code: string | null }
  | { type: 'replicated'; leaderId: number }
  | { type: 'high-watermark'; highWatermark: number }
  | { type: 'truncated'; reason: Damage | 'diverged' }
  | { type: 'fetched'; consumer: string }
);

/** What a built-in consumer's application did with a record. */
export type Handling =
  'polled' | 'processed' | 'repeated' | 'absorbed' | 'transformed' | 'ignored' | 'swallowed';

export type Step =
  | ProducerStep
  | BrokerStep
  | { type: 'transaction-ended'; committed: boolean }
  | { type: Handling; consumer: string; group: string }
  /** `client` is empty where the coordinator did not say who committed. */
  | { type: 'committed' | 'rewound'; group: string; client: string; offset: number };

/** What happened around a record, and not to it. */
export type Incident =
  | { type: 'node-state-changed'; nodeId: number; state: NodeState }
  | { type: 'fault-started' | 'fault-ended' | 'fault-struck'; faultId: number; fault: Fault }
  | { type: 'leader-elected'; leader: number; leaderEpoch: number; election: Election }
  | { type: 'isr-changed'; isr: readonly number[] }
  | { type: 'member-expelled'; group: string; consumer: string; reason: Expulsion }
  | { type: 'consumer-ended'; group: string; consumer: string; exit: ConsumerExit }
  | { type: 'resumed'; group: string; consumer: string; offset: number; resumption: Resumption };

export interface RecordPlace {
  readonly leaderEpoch: number;
  readonly offset: number;
}

export interface RecordAddress {
  readonly topic: string;
  /** Without it, the newest topic of that name. */
  readonly topicId?: string | undefined;
  readonly partition: number;
  readonly offset: number;
  /** Without it, the record that the log has at that offset now. */
  readonly leaderEpoch?: number | undefined;
}

/** `offset` is that of the copy that the step concerns. */
export type Moment = { atMs: number } & ({ step: Step; offset: number } | { incident: Incident });

/** All that the ledger saw of one record. */
export interface Journey extends PartitionRef, RecordPlace {
  content: FindingRecord['content'];
  /** Where else a retry stored it. */
  otherCopies: RecordPlace[];
  /** In the order in which they happened. */
  moments: Moment[];
  /** How many moments were left out of a long list. */
  omittedCount: number;
  /** Those about the record or another copy of it. */
  findings: Finding[];
}

export interface RecentRecord extends PartitionRef, RecordPlace {
  appendedAtMs: number;
  producer: string;
  content: FindingRecord['content'];
  verdicts: Verdict[];
}
