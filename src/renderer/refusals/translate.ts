import { language } from '../language.ts';
import { OPERATIONS } from './chinese/operations.ts';
import { CHINESE_REFUSALS } from './table.ts';

/** A message can quote whatever a user typed, and matching several holes against much of that is slow. */
const MAX_MATCHED_LENGTH = 1000;
/** A plain hole ends with its sentence, so that one template never swallows the next. */
const PLAIN_HOLE = '((?:(?!\\. ).)*?)';
const WORDED_HOLE = '(.+?)';
/** A template that starts with a hole would take "Line 4: " into it, untranslated. */
const NO_LINE_NUMBER = '(?!Line \\d+: )';

let patterns: { pattern: RegExp; chinese: string }[] | undefined;

/**
 * The template with the most words of its own comes first, since a vaguer one may fit the same sentence. Operations
 * come after all else, or the last hole of one would take the rest of the sentence that it begins.
 */
function compile(): NonNullable<typeof patterns> {
  return Object.entries(CHINESE_REFUSALS)
    .map(([english, chinese]) => ({
      parts: english.split('{}'),
      chinese,
      rank: Number(english in OPERATIONS),
    }))
    .sort((a, b) => a.rank - b.rank || b.parts.join('').length - a.parts.join('').length)
    .map(({ parts, chinese }) => {
      const source = parts
        .map((part) => RegExp.escape(part))
        .reduce(
          (start, part, next) =>
            start + (chinese.includes(`{*${next - 1}}`) ? WORDED_HOLE : PLAIN_HOLE) + part,
        );
      return { pattern: new RegExp(`^${parts[0] === '' ? NO_LINE_NUMBER : ''}${source}$`, 's'), chinese };
    });
}

function inChinese(message: string): string {
  for (const { pattern, chinese } of (patterns ??= compile())) {
    const holes = pattern.exec(message)?.slice(1);
    if (!holes) continue;
    return chinese.replace(
      /( ?)\{(\*?)(\d)\}( ?)/g,
      (_, before: string, worded: string, index: string, after: string) => {
        const hole = holes[Number(index)] ?? '';
        const text = worded ? inChinese(hole) : hole;
        if (text === hole) return before + hole + after;
        // The template's spaces are for Latin text.
        return (/^\p{sc=Han}/u.test(text) ? '' : before) + text + (/\p{sc=Han}$/u.test(text) ? '' : after);
      },
    );
  }
  // Validation joins a sentence for each field.
  const [, first, rest] = /^(.+?\.) (.+)$/s.exec(message) ?? [];
  return first && rest ? `${inChinese(first)} ${inChinese(rest)}`.replaceAll('。 ', '。') : message;
}

/** The engine refuses in English. What the table lacks, such as Kafka's own error texts, stays so. */
export function wordRefusal(message: string): string {
  return language.value === 'zh' && message.length <= MAX_MATCHED_LENGTH ? inChinese(message) : message;
}
