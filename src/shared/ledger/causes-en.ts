import type { CommitTrigger } from '../events/client.ts';
import type { CauseSentences, ConsumerExit, Damage, Expulsion, LeaderFate, Resumption } from './causes.ts';
import { LEDGER_WORDS } from './wording.ts';

const { offsets, elections } = LEDGER_WORDS.en;

const FATES: Record<LeaderFate, string> = {
  killed: 'was killed',
  'powered-off': 'lost power',
  frozen: 'froze',
  stopped: 'was stopped',
  'cut-off': 'was cut off from the controller',
  replaced: 'handed over the leadership',
};

const DAMAGES: Record<Damage, string> = {
  'power-loss': 'lost power before it had flushed the records',
  wipe: 'lost the records with its disk',
  rebuild: 'set its damaged copy of the records aside',
  'historic-high-watermark': 'cut the records, as they lay above its own high watermark',
};

const EXITS: Record<ConsumerExit, string> = {
  crashed: 'crashed',
  'shut-down': 'was ended with Brokerlab',
  stopped: 'stopped',
  revoked: 'gave up the partition in a rebalance',
  evicted: 'was dropped from the group for being too slow',
};

const MANUAL_COMMIT = 'It committed their offsets before the work was done.';
const EARLY_COMMITS: Record<CommitTrigger, string> = {
  sync: MANUAL_COMMIT,
  async: MANUAL_COMMIT,
  transaction: MANUAL_COMMIT,
  poll: 'A later poll auto-committed their offsets while they still waited to be processed.',
  timer: "The auto commit's timer committed their offsets while they still waited to be processed.",
  rebalance: 'Their offsets were auto-committed for a rebalance while they still waited to be processed.',
  assign: 'Their offsets were auto-committed by assign() while they still waited to be processed.',
  close: 'Closing it auto-committed their offsets, although the work was not done.',
};

const RESUMPTIONS: Record<Resumption, (consumer: string, offset: number) => string> = {
  committed: (consumer, offset) => `Consumer ${consumer} went on from the committed offset, ${offset}.`,
  seek: (consumer, offset) => `Consumer ${consumer} moved to offset ${offset} with seek().`,
  'no-offset': (consumer, offset) =>
    `The group had no committed offset, so auto.offset.reset started consumer ${consumer} at offset ${offset}.`,
  'out-of-range': (consumer, offset) =>
    `The group's offset lay outside the log, so auto.offset.reset moved consumer ${consumer} to offset ${offset}.`,
  truncation: (consumer, offset) =>
    `A new leader had a shorter log, so consumer ${consumer} went back to offset ${offset}.`,
};

const EXPULSIONS: Record<Expulsion, string> = {
  'session-timeout': 'The member fell silent before it had committed them, and its session timed out.',
  'rebalance-timeout': 'The member had not committed them when it was removed for missing a rebalance.',
};

export const CAUSES_IN_ENGLISH: CauseSentences = {
  acknowledged: ({ brokerId, acks, scattered, ...range }) => {
    const place = `${scattered ? 'among' : 'at'} ${offsets(range)}.`;
    if (acks === 0) return `Counted as sent with acks=0, and appended by broker ${brokerId} ${place}`;
    const setting = acks === null ? '' : ` with acks=${acks === -1 ? 'all' : acks}`;
    return `Acknowledged by broker ${brokerId}${setting} ${place}`;
  },
  'leader-was-deposed': ({ brokerId, fate }) =>
    `Broker ${brokerId} ${FATES[fate]}, and did not know yet that it no longer led.`,
  'not-fetched': ({ brokerId, fate, followerId }) =>
    `Broker ${brokerId} ${FATES[fate]} before ${followerId === null ? 'a follower' : `broker ${followerId}`} had fetched the records.`,
  'copy-destroyed': ({ brokerId, damage }) => `Broker ${brokerId} ${DAMAGES[damage]}.`,
  'led-without': ({ brokerId, leaderEpoch, election }) =>
    `Broker ${brokerId} led from epoch ${leaderEpoch}${elections[election ?? 'none']}, without them.`,
  'cut-on-return': ({ brokerId }) => `Broker ${brokerId} cut them from its log to follow the new leader.`,
  'sent-unconfirmed': ({ brokerId }) =>
    `Counted as sent once written to the connection to broker ${brokerId}, as acks=0 waits for no answer.`,
  'taken-for-aborted': ({ brokerId }) =>
    `The batch had the epoch and sequence numbers of one in an aborted transaction, so broker ${brokerId} acknowledged it as a repeat, and its own transaction committed without it.`,
  'never-appended': () => 'No broker has appended the records.',
  appended: ({ brokerId }) => `Broker ${brokerId} appended the records.`,
  'attempt-failed': ({ code }) => `The producer's attempt ended in ${code}, so it sent them again.`,
  'reported-failed': ({ code }) =>
    `The producer gave up with ${code} and reported them failed, but no error undoes an append.`,
  'stored-again': () =>
    'Without idempotence the leader could not tell the retry from new records, and stored it too.',
  overtaken: () => 'Records that were sent later reached the log first.',
  polled: ({ consumer }) => `Consumer ${consumer} polled the records.`,
  'committed-early': ({ trigger }) =>
    trigger ? EARLY_COMMITS[trigger] : "The group's offset was moved past them.",
  'left-unprocessed': ({ consumer, exit }) =>
    `Consumer ${consumer} ${EXITS[exit]} before it had processed them, and the group goes on after them.`,
  'removed-unread': () =>
    'The records were deleted from the start of the log before the group had read them.',
  'log-replaced': ({ consumer, offset }) =>
    `A leader with another log took over, but consumer ${consumer} kept its position and went on at offset ${offset}.`,
  resumed: ({ consumer, offset, resumption }) => RESUMPTIONS[resumption](consumer, offset),
  'left-uncommitted': ({ consumer, exit, commitFailure }) =>
    `Consumer ${consumer} had the records, but ${EXITS[exit]} before their offsets were committed.${commitFailure ? ` Its commit failed with ${commitFailure}.` : ''}`,
  'commit-moved-back': ({ offset }) => `The group's committed offset was moved back to ${offset}.`,
  'processed-again': () => 'So the group processed them a second time.',
  'error-swallowed': ({ consumer }) =>
    `The work on them failed, but consumer ${consumer} swallowed the error and went on to the next record.`,
  'turned-away': () =>
    'The sink had stored a higher offset, so it took these new records for repeats and turned them away.',
  'stale-commit': ({ from, offset }) =>
    `A late asynchronous commit took the group's offset back from ${from} to ${offset}.`,
  'success-unheard': ({ code }) =>
    code ? `It answered with ${code}, but no error undoes an append.` : 'No answer reached the producer.',
  'sent-again': ({ clientId }) => `Client ${clientId} then sent the same records again, as a retry does.`,
  delivered: ({ clientId }) =>
    `A member of the group, client ${clientId}, fetched the records. Clients fetch ahead, so its application may have seen only some.`,
  'member-expelled': ({ reason }) => EXPULSIONS[reason],
  'member-lapsed': ({ timeoutMs }) =>
    `The member committed nothing for its max.poll.interval.ms of ${timeoutMs} ms, left the group, and came back, as a client does when the work between two polls takes too long.`,
  'delivered-again': ({ clientId }) =>
    `Client ${clientId} then took the partition for the group, and fetched them again.`,
  'commit-moved-forward': ({ from, offset }) =>
    `The group's committed offset was moved from ${from} to ${offset} from outside the group, over records that it had not committed.`,
};
