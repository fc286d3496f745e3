import { computed, ref, type ComputedRef, type Ref } from 'vue';
import type { PartitionStatus } from '../../shared/cluster/status.ts';
import { useWorld } from '../workbench/store.ts';
import { useQuery, type Query } from '../workbench/use-query.ts';
import { Axis, isFold } from './axis.ts';
import { cellsOf, landmarksOf, type Cell, type Strip } from './cells.ts';
import type { GroupMarks } from './marks.ts';

const CELL_PX = 38;
/** The most that `listOddOffsets` takes. */
const MAX_ASKED_OFFSETS = 200;

interface Subject {
  topic: string;
  status: PartitionStatus;
  brokerIds: readonly number[];
  marks: GroupMarks | undefined;
  widthPx: number;
}

/** Lays out replicas and a group's marks on one axis. `unfolded` is an offset that the user wants to see. */
export function useStrips(subject: () => Subject): {
  axis: ComputedRef<Axis>;
  rows: ComputedRef<{ brokerId: number; strip: Strip | undefined; cells: Cell[] }[]>;
  logs: Readonly<Query<unknown>>;
  unfolded: Ref<number | undefined>;
} {
  const world = useWorld();
  const given = computed(subject);
  const place = computed(() => ({ topic: given.value.topic, partition: given.value.status.partition }));
  const revision = (): string => JSON.stringify(given.value.status);
  const logs = useQuery('describeReplicas', () => place.value, revision);
  const unfolded = ref<number>();

  const strips = computed(() =>
    (logs.value ?? [])
      .filter(({ brokerId }) => given.value.brokerIds.includes(brokerId))
      .map((log): Strip => {
        const state = world.value.cluster.brokers.find(({ id }) => id === log.brokerId)?.state;
        return { ...log, cutAt: state === 'powered-off' ? log.flushedOffset : null };
      }),
  );

  const axis = computed(() => {
    const { marks, widthPx } = given.value;
    const ofLogs = strips.value.flatMap(landmarksOf);
    const ofGroup = marks
      ? [
          marks.committed,
          marks.processed,
          marks.fetched,
          ...marks.stakes.flatMap((each) => [each.startOffset, each.endOffset]),
        ]
      : [];
    const firstOffset = Math.min(...ofLogs);
    const others = [...ofGroup, unfolded.value].filter(
      (offset): offset is number => (offset ?? -1) >= firstOffset,
    );
    return new Axis([...ofLogs, ...others], Math.floor(widthPx / CELL_PX));
  });

  const odd = useQuery(
    'listOddOffsets',
    () => ({
      ...place.value,
      offsets: axis.value.columns
        .flatMap((column) => (isFold(column) ? [] : [column.startOffset]))
        .slice(-MAX_ASKED_OFFSETS),
    }),
    revision,
  );

  const rows = computed(() =>
    given.value.brokerIds.map((brokerId) => {
      const strip = strips.value.find((each) => each.brokerId === brokerId);
      return { brokerId, strip, cells: strip ? cellsOf(strip, axis.value, odd.value ?? []) : [] };
    }),
  );
  return { axis, rows, unfolded, logs };
}
