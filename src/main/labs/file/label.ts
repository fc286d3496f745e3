import { z } from 'zod';
import { UserError } from '../../../shared/user-error.ts';
import type { Bilingual } from '../../../shared/words.ts';
import { reading } from './lenient.ts';

const MAX_TEXT_LENGTH = 10_000;

/** Text in one language stands for both. */
export function bilingual<T>(one: z.ZodType<T, string>) {
  const both = z.strictObject({ en: one.optional(), zh: one.optional() });
  return z.union([one.transform((en) => ({ en, zh: undefined })), both]).transform(
    reading(({ en, zh }): Bilingual<T> => {
      const either = en ?? zh;
      if (either === undefined) throw new UserError('A text needs en, zh or both.');
      return { en: en ?? either, zh: zh ?? either };
    }),
  );
}

export const words = z.string().trim().min(1, 'A text cannot be empty.').max(MAX_TEXT_LENGTH);

export const label = bilingual(words.max(300)).meta({
  id: 'label',
  description: 'One line of plain text, or { en, zh }.',
});
