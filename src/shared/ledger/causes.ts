import type { CommitTrigger } from '../events/client.ts';
import type { Election, OffsetRange } from '../events/cluster.ts';

/** What became of a leader. `replaced`: it was running when another took over. */
export type LeaderFate = 'killed' | 'powered-off' | 'frozen' | 'stopped' | 'cut-off' | 'replaced';

/** How a broker came to lack records that it once had. */
export type Damage = 'power-loss' | 'wipe' | 'rebuild' | 'historic-high-watermark';

/** How a consumer came to give up a partition. `shut-down`: Brokerlab itself was ended under it. */
export type ConsumerExit = 'crashed' | 'shut-down' | 'stopped' | 'revoked' | 'evicted';

/** Why a consumer went on from an offset other than the one after its last record. */
export type Resumption = 'committed' | 'seek' | 'no-offset' | 'out-of-range' | 'truncation';

/** Why a coordinator removed a member that had not asked to leave. */
export type Expulsion = 'session-timeout' | 'rebalance-timeout';

/** One link in the chain that led to a verdict. */
export type Cause =
  /** `acks` is -1 for all, and null where the records had different settings. */
  | ({ type: 'acknowledged'; brokerId: number; acks: number | null; scattered: boolean } & OffsetRange)
  | { type: 'leader-was-deposed'; brokerId: number; fate: LeaderFate }
  | { type: 'not-fetched'; brokerId: number; fate: LeaderFate; followerId: number | null }
  | { type: 'copy-destroyed'; brokerId: number; damage: Damage }
  | { type: 'led-without'; brokerId: number; leaderEpoch: number; election: Election | null }
  | { type: 'cut-on-return'; brokerId: number }
  | { type: 'sent-unconfirmed'; brokerId: number }
  | { type: 'taken-for-aborted'; brokerId: number }
  | { type: 'never-appended' }
  | { type: 'appended'; brokerId: number }
  | { type: 'attempt-failed' | 'reported-failed'; code: string }
  | { type: 'stored-again' }
  | { type: 'overtaken' }
  | { type: 'polled'; consumer: string }
  /** A null trigger is a commit by someone else. */
  | { type: 'committed-early'; trigger: CommitTrigger | null }
  | { type: 'left-unprocessed'; consumer: string; exit: ConsumerExit }
  | { type: 'removed-unread' }
  | { type: 'log-replaced'; consumer: string; offset: number }
  | { type: 'resumed'; consumer: string; offset: number; resumption: Resumption }
  | { type: 'left-uncommitted'; consumer: string; exit: ConsumerExit; commitFailure: string | null }
  | { type: 'commit-moved-back'; offset: number }
  | { type: 'processed-again' }
  | { type: 'error-swallowed'; consumer: string }
  | { type: 'turned-away' }
  | { type: 'stale-commit'; from: number; offset: number }
  /** The rest are about outside clients. A null code is no answer at all. */
  | { type: 'success-unheard'; code: string | null }
  | { type: 'sent-again'; clientId: string }
  | { type: 'delivered' | 'delivered-again'; clientId: string }
  | { type: 'member-expelled'; reason: Expulsion }
  | { type: 'member-lapsed'; timeoutMs: number }
  | { type: 'commit-moved-forward'; from: number; offset: number };

/** What would have prevented a verdict. */
export type Cure =
  | 'acks-all'
  | 'leader-epochs'
  | 'clean-election'
  | 'min-isr'
  | 'eligible-replicas'
  | 'flush'
  | 'more-racks'
  | 'idempotence'
  | 'ordered-retries'
  | 'unknown-outcome'
  | 'flush-before-abort'
  | 'commit-after-work'
  | 'reset-earliest'
  | 'longer-retention'
  | 'seek-with-care'
  | 'steady-log'
  | 'idempotent-sink'
  | 'poll-in-time'
  | 'no-stale-commits'
  | 'retry-failed-work';

/** A sentence for each kind of cause, in one language. */
export type CauseSentences = { [Type in Cause['type']]: (cause: Cause & { type: Type }) => string };
