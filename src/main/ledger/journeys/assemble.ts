import type { Finding } from '../../../shared/ledger/findings.ts';
import type {
  Incident,
  Journey,
  Moment,
  RecentRecord,
  RecordPlace,
  Step,
} from '../../../shared/ledger/journey.ts';
import { lineage, rangesOf, type History } from '../history.ts';
import type { PartitionLedger } from '../partition.ts';
import { overlaps, rangeOf } from '../spans.ts';
import { around, inOrder } from './chronicle.ts';
import type { Footprint } from './footprints.ts';

const MAX_MOMENTS = 200;

type Trace = Footprint & { offset: number };

/** Picks one record's steps out of its partition's trail. */
export function journeyOf(partition: PartitionLedger, place: RecordPlace): Omit<Journey, 'content'> {
  const { ref, trail, history } = partition;
  const otherCopies = otherCopiesOf(partition, place);
  const copies = [place, ...otherCopies];
  const own = trail.at(place.offset);
  const traces = inOrder(
    copies.flatMap((copy) =>
      tracesOf(copy, (copy === place ? own : trail.at(copy.offset)).footprints, history.facts),
    ),
  );
  const findings = partition.findings().filter((finding) => copies.some((copy) => names(finding, copy)));

  const has = (type: Step['type']): boolean => traces.some(({ step }) => step.type === type);
  // Whatever happens now bears on a record that still waits to be replicated.
  const isSettled = !has('appended') || has('high-watermark') || findings.length > 0;
  const untilMs = isSettled ? Math.max(0, ...findings.map(({ foundAtMs }) => foundAtMs)) : Infinity;
  const happenings = around(traces, own.happenings, untilMs).filter(({ incident }) =>
    concerns(incident, traces, findings),
  );
  const moments = [...traces, ...happenings]
    .sort((a, b) => a.number - b.number)
    .map((each): Moment =>
      'step' in each
        ? { atMs: each.atMs, step: each.step, offset: each.offset }
        : { atMs: each.atMs, incident: each.incident },
    );
  const omittedCount = moments.splice(MAX_MOMENTS).length;
  return { ...ref, ...place, otherCopies, moments, omittedCount, findings };
}

function names({ ranges }: Finding, place: RecordPlace): boolean {
  return overlaps(ranges, rangeOf(place));
}

function otherCopiesOf({ mishaps }: PartitionLedger, place: RecordPlace): RecordPlace[] {
  for (const { copies } of mishaps.facts.batches) {
    const own = copies.find((copy) => overlaps([copy], rangeOf(place)));
    if (!own) continue;
    const index = place.offset - own.startOffset;
    return copies
      .filter((copy) => copy !== own)
      .map(({ leaderEpoch, startOffset }) => ({ leaderEpoch, offset: startOffset + index }));
  }
  return [];
}

/** An offset names different records in different logs, so each step is checked against the log that it was in. */
function tracesOf(place: RecordPlace, footprints: readonly Footprint[], history: History): Trace[] {
  const { leaderEpoch, offset } = place;
  const holders = new Set<number>();
  return footprints
    .filter(({ step, leaderEpoch: epoch }) => {
      if (step.type === 'truncated') return holders.delete(step.brokerId);
      const isOurs = epoch === leaderEpoch || overlaps(rangesOf(lineage(history, epoch)), rangeOf(place));
      if (isOurs && (step.type === 'appended' || step.type === 'replicated')) holders.add(step.brokerId);
      return isOurs;
    })
    .map((footprint) => ({ ...footprint, offset }));
}

/** A group's troubles matter only to the records that it had to do with. */
function concerns(incident: Incident, traces: readonly Trace[], findings: readonly Finding[]): boolean {
  if (!('group' in incident)) return true;
  const { group, consumer } = incident;
  if (findings.some(({ subject }) => subject.type === 'group' && subject.name === group)) return true;
  return (
    incident.type !== 'resumed' && traces.some(({ step }) => 'consumer' in step && step.consumer === consumer)
  );
}

/** The records that were appended last, newest first. */
export function recentRecords(
  partitions: readonly PartitionLedger[],
  limit: number,
): Omit<RecentRecord, 'content'>[] {
  const appends = partitions.flatMap((partition) =>
    partition.trail.lastAppends(limit).map((footprint) => ({ partition, footprint })),
  );
  const records: Omit<RecentRecord, 'content'>[] = [];
  for (const { partition, footprint } of appends.sort((a, b) => b.footprint.number - a.footprint.number)) {
    const { leaderEpoch, startOffset, endOffset, atMs: appendedAtMs, step } = footprint;
    const producer = 'producer' in step ? step.producer : '';
    for (let offset = endOffset - 1; offset >= startOffset; offset--) {
      if (records.length === limit) return records;
      const about = partition.findings().filter((finding) => names(finding, { leaderEpoch, offset }));
      const verdicts = [...new Set(about.map(({ verdict }) => verdict))];
      records.push({ ...partition.ref, leaderEpoch, offset, appendedAtMs, producer, verdicts });
    }
  }
  return records;
}
