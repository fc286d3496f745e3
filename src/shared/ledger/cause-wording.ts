import type { Bilingual, Language } from '../words.ts';
import { CAUSES_IN_ENGLISH } from './causes-en.ts';
import { CAUSES_IN_CHINESE } from './causes-zh.ts';
import type { Cause, CauseSentences } from './causes.ts';
import { CURE_WORDS } from './cure-wording.ts';
import type { Finding } from './findings.ts';

const SENTENCES: Bilingual<CauseSentences> = { en: CAUSES_IN_ENGLISH, zh: CAUSES_IN_CHINESE };

export function wordCause(cause: Cause, language: Language): string {
  return (SENTENCES[language][cause.type] as (cause: Cause) => string)(cause);
}

/** The causes and the cure as one paragraph. */
export function wordFinding({ causes, cure }: Pick<Finding, 'causes' | 'cure'>, language: Language): string {
  const sentences = [...causes.map((cause) => wordCause(cause, language)), CURE_WORDS[language][cure]];
  return sentences.join(language === 'zh' ? '' : ' ');
}
