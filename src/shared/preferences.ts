import { z } from 'zod';
import { LANGUAGES } from './words.ts';

/** `system` follows the operating system. */
export const preferencesSchema = z.object({
  theme: z.enum(['system', 'light', 'dark']),
  language: z.enum(['system', ...LANGUAGES]),
});

export type Preferences = z.output<typeof preferencesSchema>;

export const DEFAULT_PREFERENCES: Preferences = { theme: 'system', language: 'system' };
