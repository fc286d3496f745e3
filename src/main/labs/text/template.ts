import { UserError } from '../../../shared/user-error.ts';
import type { Bilingual, Language } from '../../../shared/words.ts';
import type { Task } from '../../runtime/task.ts';
import { Measure } from '../measures/measure.ts';
import type { Reader } from '../measures/reader.ts';
import { shown } from '../measures/values.ts';
import { problemOf, type Problem } from '../problem.ts';

const MAX_VALUE_LENGTH = 4000;
const NOTHING: Bilingual = { en: 'none', zh: '无' };
const COMMA: Bilingual = { en: ', ', zh: '、' };

/** Markdown with holes. There is one piece more than there are measures, or values. */
export interface Template {
  pieces: string[];
  measures: Measure[];
}

/** The values stay apart from the Markdown, so that what a record holds is never read as markup. */
export type FilledText = Bilingual<{ pieces: string[]; values: string[] }>;

export function parseTemplate(text: string): Template {
  const template: Template = { pieces: [], measures: [] };
  let position = 0;
  for (let open; (open = text.indexOf('{{', position)) !== -1;) {
    const measure = new Measure(text, open + 2);
    const closing = /^\s*\}\}/.exec(text.slice(measure.root.end));
    if (!closing) throw new UserError(`The measure "${measure.source}" needs }} after it.`);
    template.pieces.push(text.slice(position, open));
    template.measures.push(measure);
    position = measure.root.end + closing[0].length;
  }
  template.pieces.push(text.slice(position));
  return template;
}

/** A measure that has no value shows as a question mark, and is added to the problems. */
export function* fill(text: Bilingual<Template>, reader: Reader, problems: Problem[]): Task<FilledText> {
  function* fillIn(language: Language): Task<FilledText[Language]> {
    const { pieces, measures } = text[language];
    const values: string[] = [];
    for (const measure of measures) {
      try {
        values.push(wordValue(yield* reader.value(measure), language));
      } catch (error) {
        values.push('?');
        problems.push(problemOf(error, measure.line));
      }
    }
    return { pieces, values };
  }
  return { en: yield* fillIn('en'), zh: yield* fillIn('zh') };
}

export function wordValue(value: unknown, language: Language): string {
  if (value === null || (Array.isArray(value) && value.length === 0)) return NOTHING[language];
  if (typeof value === 'number') return String(Math.round(value * 100) / 100);
  if (typeof value === 'string') return value.slice(0, MAX_VALUE_LENGTH);
  if (!Array.isArray(value)) return shown(value);
  const items = value.map((item) => (Array.isArray(item) ? shown(item) : wordValue(item, language)));
  return items.join(COMMA[language]).slice(0, MAX_VALUE_LENGTH);
}

/** As Markdown, for an author to read over. */
export function wordFilled({ pieces, values }: FilledText[Language]): string {
  return pieces.map((piece, index) => piece + (values[index] ?? '')).join('');
}
