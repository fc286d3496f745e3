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
}

export type Conclusion = Pick<Finding, 'verdict' | 'subject' | 'count' | 'ranges' | 'causes' | 'cure'>;

/** Gathers the judgements of each incident, under a key that stays the same from one time to the next. */
export function conclude(judgements: readonly Judgement[]): Map<string, Conclusion> {
  const incidents = Map.groupBy(judgements, ({ verdict, subject, incident }) =>
    JSON.stringify([verdict, subject.name, incident]),
  );
  return new Map([...incidents].map(([key, parts]) => [key, merge(parts)]));
}

function merge(parts: readonly Judgement[]): Conclusion {
  const { verdict, subject, causes, cure } = parts.at(-1) as Judgement;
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
    count: countOf(spans) + unplaced,
    ranges: spans.map(({ tag, ...range }) => range),
    causes: causes.map((cause) => (cause.type === 'acknowledged' ? { ...cause, ...extent } : cause)),
    cure,
  };
}
