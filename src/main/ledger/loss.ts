import type { Cause, Cure } from '../../shared/ledger/causes.ts';
import { ACKS_ALL } from '../protocol/messages/produce.ts';
import { held, leadershipOf, lineage, rangesOf, type Cut, type History, type Leadership } from './history.ts';
import { between, put, MAX_SPANS, within, without, type Span, type Spans } from './spans.ts';
import type { Judgement } from './verdict.ts';

/** Null stands for a field in which the records of an old stretch differed. */
export interface Acknowledgement {
  readonly producer: string | null;
  readonly acks: number | null;
  readonly brokerId: number;
  /** Another broker had taken over by then. */
  readonly deposed: boolean;
}

const SEVERAL_PRODUCERS = 'several producers';

/** Producers that take turns would cost a span a batch, so the older spans give up telling them apart. */
export function blurOldest(acknowledged: Spans<Acknowledgement>, history: History): void {
  if (acknowledged.length <= MAX_SPANS) return;
  const blurred: Spans<Acknowledgement> = [];
  for (const span of acknowledged.splice(0, MAX_SPANS / 2)) {
    const last = blurred.at(-1);
    const adjoins = last?.leaderEpoch === span.leaderEpoch && last.endOffset === span.startOffset;
    if (!adjoins || last.tag.deposed !== span.tag.deposed) {
      blurred.push(span);
      continue;
    }
    const producer = last.tag.producer === span.tag.producer ? span.tag.producer : null;
    const acks = last.tag.acks === span.tag.acks ? span.tag.acks : null;
    blurred[blurred.length - 1] = {
      ...last,
      endOffset: span.endOffset,
      tag: { ...span.tag, producer, acks },
    };
  }
  // Transaction markers part spans for good. Those are forgotten, unless they are lost already.
  const kept = blurred.length > MAX_SPANS / 4 ? without(blurred, held(history)) : blurred;
  for (const span of kept) put(acknowledged, span, span.tag);
}

/** Finds the acknowledged records that the log no longer holds, and the leader that first went without each. */
export function judgeLosses(acknowledged: Spans<Acknowledgement>, history: History): Judgement[] {
  const judgements: Judgement[] = [];
  let unexplained = without(acknowledged, held(history));
  for (const successor of history.leaderships) {
    const earlier = unexplained.filter(({ leaderEpoch }) => leaderEpoch < successor.epoch);
    if (earlier.length === 0) continue;
    const isNewest = successor === history.leaderships.at(-1);
    const kept = isNewest ? [] : within(earlier, rangesOf(lineage(history, successor.epoch)));
    const gone = without(earlier, kept);
    unexplained = without(unexplained, gone);
    // The story changes at each of these offsets.
    const cuts = history.cuts.filter(({ brokerId }) => brokerId === successor.brokerId);
    const marks = [
      successor.prior.highWatermark,
      successor.prior.copiedOffset,
      ...cuts.map((cut) => cut.endOffset),
    ];
    const edges = [0, ...marks.sort((a, b) => a - b), Infinity];
    const pieces = edges.slice(1).flatMap((edge, index) => between(gone, edges[index] ?? 0, edge));
    for (const piece of pieces) judgements.push(explain(piece, successor, history));
  }
  return judgements;
}

function explain(records: Span<Acknowledgement>, successor: Leadership, history: History): Judgement {
  const { leaderEpoch, startOffset, endOffset, tag } = records;
  const { brokerId, acks, deposed } = tag;
  const fate = leadershipOf(history, leaderEpoch)?.fate ?? 'replaced';
  const cuts = history.cuts.filter(
    (cut) => cut.duringEpoch >= leaderEpoch && cut.startOffset < endOffset && cut.endOffset > startOffset,
  );
  const damage = cuts.find(
    (cut): cut is Cut & { reason: Exclude<Cut['reason'], 'diverged'> } =>
      cut.brokerId === successor.brokerId && cut.reason !== 'diverged' && cut.duringEpoch < successor.epoch,
  )?.reason;
  const copied = !deposed && startOffset < successor.prior.copiedOffset;
  const committed = !deposed && startOffset < successor.prior.highWatermark;

  const missing: Cause = deposed
    ? { type: 'leader-was-deposed', brokerId, fate }
    : damage
      ? { type: 'copy-destroyed', brokerId: successor.brokerId, damage }
      : { type: 'not-fetched', brokerId, fate, followerId: copied ? successor.brokerId : null };
  const causes: Cause[] = [
    { type: 'acknowledged', brokerId, acks, startOffset, endOffset, scattered: false },
    missing,
    {
      type: 'led-without',
      brokerId: successor.brokerId,
      leaderEpoch: successor.epoch,
      election: successor.election,
    },
  ];
  if (cuts.some((cut) => cut.brokerId === brokerId && cut.reason === 'diverged'))
    causes.push({ type: 'cut-on-return', brokerId });

  const cures: [boolean, Cure][] = [
    [acks !== ACKS_ALL && !committed, 'acks-all'],
    [damage === 'historic-high-watermark', 'leader-epochs'],
    [successor.election === 'unclean', 'clean-election'],
    [!copied, 'min-isr'],
    [damage !== undefined && successor.election === 'clean', 'eligible-replicas'],
    [damage === 'power-loss', 'flush'],
  ];
  const cure = cures.find(([applies]) => applies)?.[1] ?? 'more-racks';
  return {
    verdict: 'lost',
    subject: { type: 'producer', name: tag.producer ?? SEVERAL_PRODUCERS },
    incident: [leaderEpoch, successor.epoch, acks, missing, cure],
    records,
    causes,
    cure,
  };
}
