import type { ClusterStatus } from '../../shared/cluster/status.ts';
import type { OffsetRange } from '../../shared/events/cluster.ts';
import { wordRanges } from '../ledger/verdicts.ts';
import type { GroupView } from './store.ts';

/** How far a group is in one partition. Each offset is that of the next record; null is not known. */
export interface Position {
  name: string;
  topic: string;
  partition: number;
  committed: number | null;
  processed: number | null;
  fetched: number | null;
  highWatermark: number;
  lag: number | null;
}

const nameOf = ({ topic, partition }: { topic: string; partition: number }): string =>
  `${topic}-${partition}`;

export function positionsOf({ consumers, status }: GroupView, cluster: ClusterStatus): Position[] {
  const lags = new Map(status?.lag.map((lag) => [nameOf(lag), lag]));
  // A consumer that is down still tells where it got to. One that is running has the last word.
  const byRecency = consumers.toSorted(
    (a, b) => Number(a.state === 'running') - Number(b.state === 'running'),
  );
  const progress = new Map(
    byRecency.flatMap((consumer) => consumer.progress.map((each) => [nameOf(each), each])),
  );
  const subscribed = new Set(consumers.flatMap(({ spec }) => spec.topics));

  return cluster.topics.flatMap(({ name: topic, partitions }) =>
    partitions.flatMap(({ partition, highWatermark }) => {
      const name = nameOf({ topic, partition });
      if (!subscribed.has(topic) && !lags.has(name)) return [];
      const { committed = null, lag = null } = lags.get(name) ?? {};
      const { processed = null, fetched = null } = progress.get(name) ?? {};
      return [{ name, topic, partition, committed, processed, fetched, highWatermark, lag }];
    }),
  );
}

/** What lies between the commit and the work. After a crash the group resumes from the commit. */
export function gapAt({
  committed,
  processed,
}: Position): { range?: OffsetRange; tone: 'bad' | 'warn'; text: string } | undefined {
  if (processed === null || processed === (committed ?? 0)) return undefined;
  if (committed === null)
    return {
      tone: 'warn',
      text: 'Nothing is committed, so after a crash auto.offset.reset says where to begin.',
    };
  const range = { startOffset: Math.min(committed, processed), endOffset: Math.max(committed, processed) };
  return committed > processed
    ? {
        range,
        tone: 'bad',
        text: `The commit is ahead of the work, so a crash skips ${wordRanges([range])}.`,
      }
    : {
        range,
        tone: 'warn',
        text: `The work is ahead of the commit, so a crash repeats ${wordRanges([range])}.`,
      };
}
