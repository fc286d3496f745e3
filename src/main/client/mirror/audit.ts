import { ErrorCode } from '../../protocol/errors.ts';
import { all, type Task } from '../../runtime/task.ts';
import { check } from '../errors.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import type { Doubt, Flow } from './flow.ts';
import type { Run } from './offset-syncs.ts';
import type { Answer } from './shuttle.ts';
import type { Side } from './side.ts';
import { Trail, type Stop } from './trail.ts';

// A cluster that is put back to an earlier state reuses offsets within one leader epoch, which no field of the
// protocol shows. Only the records do: those that were copied last must still be the same on both sides.

/** So many records in a row, timestamps and all, do not agree by chance. */
const SAMPLE_RECORDS = 32;

interface Comparison {
  /** Records from before the doubt that are the same on both sides. */
  sameCount: number;
  /** The source's offset after the last record that is the same. */
  sameEnd: number;
  /** A later record differs, or lies beyond the end of either log. */
  hasParted: boolean;
}

/** Settles the doubts of flows that have written all that they read. */
export function* audit(source: Side, target: Side, flows: readonly Flow[]): Task<Answer> {
  const outcomes = new Map<Flow, () => void>();
  function* examine(flow: Flow, doubt: Doubt): Task {
    try {
      outcomes.set(flow, yield* verdictOn(source, target, flow, doubt));
    } catch (error) {
      target.view.requestRefresh();
      outcomes.set(flow, () => {
        throw error;
      });
    }
  }
  yield* all(flows.flatMap((flow) => (flow.doubt ? [examine(flow, flow.doubt)] : [])));
  return (flow) => outcomes.get(flow)?.();
}

function* verdictOn(source: Side, target: Side, flow: Flow, doubt: Doubt): Task<() => void> {
  const { runs, upstreamEnd = 0, downstreamEnd = 0 } = flow.syncs;
  const targetEnd = yield* new Trail(target, flow.target).offsetAt('latest');
  if (targetEnd < downstreamEnd) return () => flow.loseTargetFrom(targetEnd);
  // A deposed leader lacks what was read from its successor, and must not be taken for a cluster that went back.
  const isEpochLost = (source.view.partition(flow)?.leaderEpoch ?? -1) < flow.lastEpoch;
  if (isEpochLost && !(yield* source.hasLost([{ ...source.view.refTo(flow), leaderEpoch: flow.lastEpoch }])))
    check({ errorCode: ErrorCode.NOT_LEADER_OR_FOLLOWER }, `Fetching from ${partitionName(flow)}`);
  for (let reach = 2 * SAMPLE_RECORDS; ; reach *= 8) {
    const [here, there] = [new Trail(source, flow), new Trail(target, flow.target)];
    const from = doubt.offset - reach;
    const { sameCount, sameEnd, hasParted } = yield* compare(here, there, runs, from, doubt.offset);
    if (sameCount < SAMPLE_RECORDS && from > (runs[0]?.upstream ?? Infinity)) continue;
    // Markers and aborted records leave nothing to compare, so those after the last copied record are read again.
    const soundEnd = hasParted ? sameEnd : upstreamEnd;
    const startOffset = soundEnd < flow.position ? yield* here.offsetAt('earliest') : 0;
    const offset = Math.min(Math.max(soundEnd, startOffset), flow.position);
    return () => {
      if (flow.doubt === doubt) flow.doubt = undefined;
      if (isEpochLost) flow.forgetEpochs();
      if (hasParted) flow.rewind(offset);
      else flow.moveTo(offset);
    };
  }
}

/** From the source's offset `from` on. A record that retention or compaction took from either side is passed over. */
function* compare(
  here: Trail,
  there: Trail,
  runs: readonly Run[],
  from: number,
  doubted: number,
): Task<Comparison> {
  const found: Comparison = { sameCount: 0, sameEnd: 0, hasParted: false };
  for (const { upstream, downstream, count } of runs)
    for (let at = Math.max(0, from - upstream); at < count;) {
      const [original, copy] = [yield* here.seek(upstream + at), yield* there.seek(downstream + at)];
      if (endsBy(original, upstream + at) || endsBy(copy, downstream + at))
        return { ...found, hasParted: true };
      const next = Math.max(original.offset - upstream, copy.offset - downstream);
      if (next > at) at = next;
      else if (!isSame(original, copy)) return { ...found, hasParted: true };
      else {
        if (upstream + at < doubted) found.sameCount++;
        found.sameEnd = upstream + ++at;
      }
    }
  return found;
}

const endsBy = (stop: Stop, offset: number): boolean => !stop.contents && stop.offset <= offset;

function isSame(original: Stop, { contents, timestampMs }: Stop): boolean {
  const isSameTime = timestampMs === undefined || timestampMs === (original.timestampMs ?? timestampMs);
  return isSameTime && contents !== undefined && original.contents?.equals(contents) === true;
}
