import type { CommitTrigger } from '../events/client.ts';
import type { Election, OffsetRange } from '../events/cluster.ts';
import type { Cause, ConsumerExit, Cure, Damage, LeaderFate, Resumption } from './causes.ts';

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

export const ELECTIONS: Record<Election, string> = {
  first: '',
  none: '',
  clean: '',
  preferred: ' as the preferred leader',
  eligible: ' as an eligible replica',
  'last-known': ' as the last known leader',
  unclean: ' by an unclean election',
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

const CURES: Record<Cure, string> = {
  'acks-all': 'Use acks=all.',
  'leader-epochs': 'Use lab.replica.truncation=leader-epoch, as Kafka has since 0.11.',
  'clean-election': 'Keep unclean.leader.election.enable=false, and wait for a replica that is in sync.',
  'min-isr': 'Use acks=all with three replicas and min.insync.replicas=2.',
  'eligible-replicas': 'Use lab.eligible.leader.replicas.enable=true, as Kafka does since 4.1.',
  flush: 'Use flush.messages=1, or keep the replicas on separate power.',
  'more-racks': 'Keep more replicas, in racks that do not fail together.',
  idempotence: 'Use enable.idempotence=true, which needs acks=all.',
  'ordered-retries': 'Use enable.idempotence=true, or max.in.flight.requests.per.connection=1.',
  'unknown-outcome':
    'Treat such an error as an unknown outcome: allow retries with a longer delivery.timeout.ms, and give each record an id that its readers can check.',
  'commit-after-work': 'Use enable.auto.commit=false, and commit after the work.',
  'reset-earliest': 'Use auto.offset.reset=earliest.',
  'longer-retention': 'Raise retention.ms and retention.bytes, or keep the lag smaller.',
  'seek-with-care': 'Move a group only to the first record that it has not processed.',
  'steady-log':
    'Keep the log from going back, with unclean.leader.election.enable=false and min.insync.replicas=2.',
  'idempotent-sink':
    'No setting prevents this. Make the work idempotent, or store the offset together with its result.',
  'poll-in-time': 'Lower max.poll.records, or raise max.poll.interval.ms.',
};

export function wordOffsets({ startOffset, endOffset }: OffsetRange): string {
  return endOffset - startOffset === 1
    ? `offset ${startOffset}`
    : `offsets ${startOffset} to ${endOffset - 1}`;
}

export function wordCause(cause: Cause): string {
  switch (cause.type) {
    case 'acknowledged': {
      const place = `${cause.scattered ? 'among' : 'at'} ${wordOffsets(cause)}.`;
      if (cause.acks === 0)
        return `Counted as sent with acks=0, and appended by broker ${cause.brokerId} ${place}`;
      const acks = cause.acks === null ? '' : ` with acks=${cause.acks === -1 ? 'all' : cause.acks}`;
      return `Acknowledged by broker ${cause.brokerId}${acks} ${place}`;
    }
    case 'leader-was-deposed':
      return `Broker ${cause.brokerId} ${FATES[cause.fate]}, and did not know yet that it no longer led.`;
    case 'not-fetched': {
      const follower = cause.followerId === null ? 'a follower' : `broker ${cause.followerId}`;
      return `Broker ${cause.brokerId} ${FATES[cause.fate]} before ${follower} had fetched the records.`;
    }
    case 'copy-destroyed':
      return `Broker ${cause.brokerId} ${DAMAGES[cause.damage]}.`;
    case 'led-without': {
      const election = cause.election ? ELECTIONS[cause.election] : '';
      return `Broker ${cause.brokerId} led from epoch ${cause.leaderEpoch}${election}, without them.`;
    }
    case 'cut-on-return':
      return `Broker ${cause.brokerId} cut them from its log to follow the new leader.`;
    case 'sent-unconfirmed':
      return `Counted as sent once written to the connection to broker ${cause.brokerId}, as acks=0 waits for no answer.`;
    case 'never-appended':
      return 'No broker has appended the records.';
    case 'appended':
      return `Broker ${cause.brokerId} appended the records.`;
    case 'attempt-failed':
      return `The producer's attempt ended in ${cause.code}, so it sent them again.`;
    case 'reported-failed':
      return `The producer gave up with ${cause.code} and reported them failed, but no error undoes an append.`;
    case 'stored-again':
      return 'Without idempotence the leader could not tell the retry from new records, and stored it too.';
    case 'overtaken':
      return 'Records that were sent later reached the log first.';
    case 'polled':
      return `Consumer ${cause.consumer} polled the records.`;
    case 'committed-early':
      return cause.trigger ? EARLY_COMMITS[cause.trigger] : "The group's offset was moved past them.";
    case 'left-unprocessed':
      return `Consumer ${cause.consumer} ${EXITS[cause.exit]} before it had processed them, and the group goes on after them.`;
    case 'removed-unread':
      return 'The records were deleted from the start of the log before the group had read them.';
    case 'log-replaced':
      return `A leader with another log took over, but consumer ${cause.consumer} kept its position and went on at offset ${cause.offset}.`;
    case 'resumed':
      return RESUMPTIONS[cause.resumption](cause.consumer, cause.offset);
    case 'left-uncommitted': {
      const failure = cause.commitFailure ? ` Its commit failed with ${cause.commitFailure}.` : '';
      return `Consumer ${cause.consumer} had the records, but ${EXITS[cause.exit]} before their offsets were committed.${failure}`;
    }
    case 'commit-moved-back':
      return `The group's committed offset was moved back to ${cause.offset}.`;
    case 'processed-again':
      return 'So the group processed them a second time.';
  }
}

export function wordCure(cure: Cure): string {
  return CURES[cure];
}
