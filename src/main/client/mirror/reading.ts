import { ErrorCode } from '../../protocol/errors.ts';
import { isControl, isWhole } from '../../protocol/records/batch.ts';
import type { Task } from '../../runtime/task.ts';
import { AbortFilter } from '../consumer/abort-filter.ts';
import { check, ClientError } from '../errors.ts';
import type { BrokerLink } from '../network/broker-link.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import { batchesOf, fetchFrom, type FetchAnswer, type FetchQuery } from '../network/fetch.ts';
import type { Flow } from './flow.ts';
import type { Answer } from './shuttle.ts';
import type { Side } from './side.ts';

const FETCH_WAIT_MS = 500;
const EMPTY_FETCH_GAP_MS = 50;

/** Reads what comes next in the flows that one broker of the source leads. */
export function* read(source: Side, link: BrokerLink, flows: readonly Flow[]): Task<Answer> {
  const { process } = source.session;
  const sentMs = process.nowMs();
  const asked = new Map(flows.map((flow) => [flow, queryOf(source, flow)]));
  const answerFor = yield* fetchFrom(source.fetchLane(link), [...asked.values()], {
    maxWaitMs: FETCH_WAIT_MS,
  });
  const strays = flows.filter((flow) => answerFor(flow).errorCode === ErrorCode.OFFSET_OUT_OF_RANGE);
  const starts = yield* source.offsets(strays, 'earliest');
  const isEmpty = flows.every((flow) => !answerFor(flow).records.some((chunk) => isWhole(chunk)));
  return (flow) => {
    const [answer, query, startOffset] = [answerFor(flow), asked.get(flow), starts.get(flow)];
    if (flow.doubt || query?.fetchOffset !== flow.fetchOffset) return;
    // A deposed leader would take what was read from its successor for lost.
    if (query.currentLeaderEpoch < flow.lastEpoch && (startOffset !== undefined || diverges(answer)))
      check({ errorCode: ErrorCode.NOT_LEADER_OR_FOLLOWER }, `Fetching from ${partitionName(flow)}`);
    if (startOffset === undefined) receive(flow, answer);
    else if (flow.isDrained) flow.restartAt(startOffset);
    // A fetch that brings nothing and is not held would otherwise go round as fast as the broker answers.
    if (flow.fetchOffset > query.fetchOffset) flow.reading.dueMs = process.nowMs();
    else if (isEmpty) flow.reading.dueMs = sentMs + EMPTY_FETCH_GAP_MS;
    else if (process.nowMs() === sentMs) flow.reading.dueMs = sentMs + 1;
  };
}

function queryOf({ view }: Side, flow: Flow): Required<FetchQuery> {
  const { topic, topicId, partition, fetchOffset, lastEpoch: lastFetchedEpoch } = flow;
  const currentLeaderEpoch = view.partition(flow)?.leaderEpoch ?? -1;
  return { topic, topicId, partition, fetchOffset, lastFetchedEpoch, currentLeaderEpoch };
}

const diverges = ({ divergingEpoch }: FetchAnswer): boolean => divergingEpoch.endOffset >= 0;

function receive(flow: Flow, answer: FetchAnswer): void {
  const subject = `Fetching from ${partitionName(flow)}`;
  if (answer.errorCode === ErrorCode.OFFSET_OUT_OF_RANGE)
    throw new ClientError('OFFSET_OUT_OF_RANGE', `${subject} failed with OFFSET_OUT_OF_RANGE.`, true);
  check(answer, subject);
  // What has been read may be the last copy of those records, so it is written first.
  if (diverges(answer)) return flow.isDrained ? flow.diverge(answer.divergingEpoch) : undefined;
  if (answer.lastStableOffset >= 0) flow.sourceEnd = answer.lastStableOffset;
  const aborts = new AbortFilter(answer.abortedTransactions);
  for (const batch of batchesOf(answer, flow))
    flow.take(batch, !aborts.isAborted(batch) && !isControl(batch));
}
