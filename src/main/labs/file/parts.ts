import { z } from 'zod';
import { UserError } from '../../../shared/user-error.ts';
import { MAX_RUN_MS } from '../limits.ts';
import { Measure } from '../measures/measure.ts';
import { parseTemplate } from '../text/template.ts';
import { bilingual, words } from './label.ts';
import { reading } from './lenient.ts';

const UNITS_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000 };

export const text = bilingual(words.transform(reading(parseTemplate))).meta({
  id: 'text',
  description: 'Markdown, in which {{ a measure }} stands for its value; or { en, zh }.',
});

export const measure = z
  .string()
  .transform(reading(Measure.parse))
  .meta({ id: 'measure', description: "An expression over the run, such as leader('orders', 0) == 1." });

export const name = z
  .string()
  .regex(
    /^[a-z][a-zA-Z0-9]{0,63}$/,
    'A name for a value starts with a small letter, and has only letters and digits.',
  );

export const duration = z
  .string()
  .transform(
    reading((given) => {
      const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?(ms|s|m|min|h)$/.exec(given.trim()) ?? [];
      const durationMs = Number(amount) * (UNITS_MS[unit] ?? NaN);
      if (Number.isNaN(durationMs)) throw new UserError(`"${given}" needs a unit, as in 500ms, 10s or 5m.`);
      if (durationMs > MAX_RUN_MS) throw new UserError('A whole lab lasts an hour at most.');
      return durationMs;
    }),
  )
  .meta({ id: 'duration', description: 'Such as 500ms, 10s or 5m.' });

/** A single item need not be written as a list. */
export function oneOrMore<T>(item: z.ZodType<T>, max: number) {
  return z.union([item.transform((one) => [one]), z.array(item).max(max)]);
}

export function mapOf<T>(key: z.ZodType<string, string>, value: z.ZodType<T>, max: number) {
  return z
    .record(key, value)
    .refine((map) => Object.keys(map).length <= max, `A lab has at most ${max} of these.`);
}
