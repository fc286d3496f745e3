import { shallowRef } from 'vue';
import type { Bilingual, Language } from '../shared/words.ts';

export const language = shallowRef<Language>('en');

/** A table of phrases that follows the language. What reads it while rendering is rendered again. */
export function translated<T extends object>(words: Bilingual<T>): Readonly<T> {
  return new Proxy(words.en, { get: (_, key) => words[language.value][key as keyof T] });
}
