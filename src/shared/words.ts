export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

/** The same thing in English and in Simplified Chinese. */
export type Bilingual<T = string> = Record<Language, T>;

/** A table of phrases. The type checker holds the Chinese one to the English one's keys and arguments. */
export function defineWords<T extends object>(en: T, zh: NoInfer<T>): Bilingual<T> {
  return { en, zh };
}

export const inBoth = <T>(say: (language: Language) => T): Bilingual<T> => ({ en: say('en'), zh: say('zh') });
