import { z } from 'zod';
import { VERDICTS } from '../../shared/ledger/findings.ts';
import { GROUP_PREFIX } from './page.ts';
import type { SavedPage } from './store.ts';

// The lists and objects that the ledger walks. What a cause or a step says is checked by putting it into words.

/** JSON writes an open end as null. */
const offset = z.number().nullable();
const range = z.object({ leaderEpoch: z.number(), startOffset: offset, endOffset: offset });
const spansOf = (tag: z.ZodType) => z.array(range.extend({ tag }));
const spans = spansOf(z.null());
const typed = z.object({ type: z.string() });
const causes = z.array(typed);
const story = z.object({ causes, cure: z.string() });
const judgements = z.array(
  story.extend({
    verdict: z.enum(VERDICTS),
    subject: typed,
    records: z.union([range, z.object({ count: z.number() })]),
  }),
);
const acknowledgement = z.object({ brokerId: z.number() });
const progress = z.object({ highWatermark: offset, copiedOffset: offset });
const epochStart = z.object({ epoch: z.number(), startOffset: offset });
const stamp = z.object({ number: z.number(), atMs: z.number() });
const copy = range.extend({ acknowledgement, overtakenBy: z.array(range) });

const FACTS = new Map<string, z.ZodType>(
  Object.entries({
    history: z.object({
      leaderships: z.array(epochStart.extend({ prior: progress, fate: z.string() })),
      epochs: z.array(epochStart),
      expired: spans,
      cuts: z.array(z.object({ reason: z.string() })),
    }),
    writes: z.object({ stored: spans, uncommitted: spans, acknowledged: spansOf(acknowledgement), progress }),
    mishaps: z.object({
      batches: z.array(z.object({ producer: z.string(), copies: z.array(copy) })),
      unarrived: z.array(z.object({ missing: spans })),
      closed: judgements,
    }),
    outside: z.object({
      groups: z.array(
        z.object({
          read: spans,
          due: spansOf(causes),
          redelivered: spansOf(story),
          skipped: spansOf(story),
          closed: judgements,
        }),
      ),
    }),
    [GROUP_PREFIX]: z.object({
      readers: z.array(z.object({ consumer: z.string(), queue: spans })),
      processed: spans,
      provisional: spans,
      repeated: spansOf(story),
      owed: spansOf(story),
      closed: judgements,
    }),
  }),
);

const registrations = z.record(z.string(), z.object({ id: z.int(), foundAtMs: z.number() }));

/** For a row of the journeys' archive from somebody else's machine. */
export const keptMomentSchema = z.union([
  stamp.extend({ ...range.shape, step: typed }),
  stamp.extend({ incident: typed }),
]);

/** For a page from somebody else's machine. */
export function checkPage({ name, json }: Pick<SavedPage, 'name' | 'json'>): void {
  const facts = FACTS.get(name.startsWith(GROUP_PREFIX) ? GROUP_PREFIX : name) ?? z.never();
  z.object({ facts, registrations }).parse(JSON.parse(json));
}
