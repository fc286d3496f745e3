import type { Moment, Step } from '../../../shared/ledger/journey.ts';
import { LANE_KINDS, markOfIncident, marksOfStep, type Lane, type Mark } from './marks.ts';

export interface Row extends Omit<Mark, 'from' | 'to'> {
  readonly atMs: number;
  /** Since the record's first step. Undefined for a fault that was in force by then. */
  readonly elapsedMs: number | undefined;
  /** Which copy it is about, where a retry stored several. */
  readonly copyOffset: number | undefined;
  /** Indexes of lanes. */
  readonly from: number | undefined;
  readonly to: number | undefined;
  readonly downLanes: ReadonlySet<number>;
}

const OF_ONE_COPY = new Set<Step['type']>([
  'replicated',
  'truncated',
  'fetched',
  'polled',
  'processed',
  'repeated',
]);

const keyOf = ({ kind, name }: Lane): string => `${kind} ${name}`;

/** `brokerIds` have a lifeline even if nothing happened to them: a replica that never got the record is the story. */
export function layOut(
  moments: readonly Moment[],
  brokerIds: readonly number[],
): { lanes: Lane[]; rows: Row[] } {
  const start = moments.findIndex((moment) => 'step' in moment);
  const hasCopies = new Set(moments.flatMap((moment) => ('step' in moment ? moment.offset : []))).size > 1;
  const marks = moments.flatMap((moment, index) => {
    const elapsedMs = index < start ? undefined : moment.atMs - (moments[start]?.atMs ?? 0);
    const own =
      'step' in moment
        ? marksOfStep(moment.step, moment.offset)
        : [markOfIncident(moment.incident, brokerIds)];
    const copyOffset =
      hasCopies && 'step' in moment && OF_ONE_COPY.has(moment.step.type) ? moment.offset : undefined;
    return own.map((mark) => ({ ...mark, atMs: moment.atMs, elapsedMs, copyOffset }));
  });

  const replicas = brokerIds.map((id): Lane => ({ kind: 'broker', name: String(id) }));
  const named = [...replicas, ...marks.flatMap(({ from, to }) => [from ?? [], to ?? []].flat())];
  const lanes = [...new Map(named.map((lane) => [keyOf(lane), lane])).values()].sort(
    (a, b) =>
      LANE_KINDS.indexOf(a.kind) - LANE_KINDS.indexOf(b.kind) ||
      a.name.localeCompare(b.name, 'en', { numeric: true }),
  );
  const indexOf = (lane: Lane | undefined): number | undefined =>
    lane && lanes.findIndex((each) => keyOf(each) === keyOf(lane));

  const down = new Set<number>();
  const rows = marks.map((mark): Row => {
    const [from, to] = [indexOf(mark.from), indexOf(mark.to)];
    if (from !== undefined && mark.turns === 'down') down.add(from);
    // Whatever acts is up, although the journey may not show its start.
    else if (from !== undefined && (mark.turns === 'up' || !mark.icon)) down.delete(from);
    return { ...mark, from, to, downLanes: new Set(down) };
  });
  return { lanes, rows };
}
