import type { Cause, Cure } from '../../shared/ledger/causes.ts';
import type { Finding, RecordRange, Verdict } from '../../shared/ledger/findings.ts';
import { countOf, put, type Spans } from './spans.ts';

/** What the facts say of some records. Judgements that differ only in their records make one finding. */
export interface Judgement {
  readonly verdict: Verdict;
  readonly subject: Finding['subject'];
  /** Tells this incident from others of the same verdict and subject, even as it grows. */
  readonly incident: unknown;
  readonly records: RecordRange | { readonly count: number };
  readonly causes: Cause[];
  readonly cure: Cure;
  readonly inferred?: boolean;
}

export type Story = Pick<Judgement, 'causes' | 'cure'>;

const MAX_CLOSED_RANGES = 100;

export type Conclusion = Pick<
  Finding,
  'verdict' | 'subject' | 'count' | 'ranges' | 'causes' | 'cure' | 'inferred'
>;

/** Gathers the judgements of each incident, under a key that stays the same from one time to the next. */
export function conclude(judgements: readonly Judgement[]): Map<string, Conclusion> {
  return new Map([...byIncident(judgements)].map(([key, parts]) => [key, merge(parts)]));
}

/** For old judgements, whose facts are dropped: each incident keeps its first ranges, and the count of the rest. */
export function condense(judgements: readonly Judgement[]): Judgement[] {
  return [...byIncident(judgements).values()].flatMap((parts) => {
    const rest = parts.splice(MAX_CLOSED_RANGES);
    const count = rest.reduce(
      (sum, { records }) => sum + ('count' in records ? records.count : countOf([records])),
      0,
    );
    return rest[0] ? [...parts, { ...rest[0], records: { count } }] : parts;
  });
}

export function judgeSpans(verdict: Verdict, group: string, spans: Spans<Story>): Judgement[] {
  const subject = { type: 'group', name: group } as const;
  return spans.map(({ tag, ...records }) => ({ verdict, subject, incident: tag, records, ...tag }));
}

function byIncident(judgements: readonly Judgement[]): Map<string, Judgement[]> {
  return Map.groupBy(judgements, ({ verdict, subject, incident }) =>
    JSON.stringify([verdict, subject.name, incident]),
  );
}

function merge(parts: readonly Judgement[]): Conclusion {
  const { verdict, subject, causes, cure, inferred = false } = parts.at(-1) as Judgement;
  const spans: Spans = [];
  let unplaced = 0;
  for (const { records } of parts) {
    if ('count' in records) unplaced += records.count;
    else put(spans, records, null);
  }
  const extent = {
    startOffset: spans[0]?.startOffset ?? 0,
    endOffset: spans.at(-1)?.endOffset ?? 0,
    scattered: spans.length > 1,
  };
  return {
    verdict,
    subject,
    inferred,
    count: countOf(spans) + unplaced,
    ranges: spans.map(({ tag, ...range }) => range),
    causes: causes.map((cause) => (cause.type === 'acknowledged' ? { ...cause, ...extent } : cause)),
    cure,
  };
}
