import type { ClusterStatus } from '../../shared/cluster/status.ts';
import type { Stake } from '../../shared/ledger/findings.ts';
import type { GroupView } from './store.ts';

/** How far a group is in one partition. Each offset is that of the next record; null is not known. */
export interface Position {
  name: string;
  topicId: string;
  partition: number;
  committed: number | null;
  processed: number | null;
  fetched: number | null;
  highWatermark: number;
  lag: number | null;
  stakes: Stake[];
  /** Its coordinator says so. With the coordinator down, `committed` is null too. */
  isUncommitted: boolean;
  isBeingRead: boolean;
}

const nameOf = ({ topic, partition }: { topic: string; partition: number }): string =>
  `${topic}-${partition}`;

export function positionsOf({ consumers, status }: GroupView, cluster: ClusterStatus): Position[] {
  const lags = new Map(status?.lag.map((lag) => [nameOf(lag), lag]));
  // A consumer that is down still tells where it got to. The partition's owner has the last word.
  const reached = consumers
    .flatMap(({ progress }) => progress)
    .sort((a, b) => (a.processed ?? 0) - (b.processed ?? 0));
  const owned = new Map(
    consumers.flatMap(({ assignment, progress }) => {
      const names = new Set(assignment.map(nameOf));
      return progress.filter((each) => names.has(nameOf(each))).map((each) => [nameOf(each), each] as const);
    }),
  );
  const furthest = new Map(reached.map((each) => [nameOf(each), each]));
  const subscribed = new Set(consumers.flatMap(({ spec }) => spec.topics));

  return cluster.topics.flatMap(({ name: topic, id: topicId, partitions }) =>
    partitions.flatMap(({ partition, highWatermark }) => {
      const name = nameOf({ topic, partition });
      if (!subscribed.has(topic) && !lags.has(name)) return [];
      const { committed = null, lag = null, stakes = [] } = lags.get(name) ?? {};
      const { processed = null, fetched = null } = owned.get(name) ?? furthest.get(name) ?? {};
      const marks = { committed, processed, fetched, highWatermark, lag };
      const isUncommitted = status !== undefined && committed === null;
      return [{ name, topicId, partition, ...marks, stakes, isUncommitted, isBeingRead: owned.has(name) }];
    }),
  );
}
