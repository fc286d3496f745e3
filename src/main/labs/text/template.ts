import { UserError } from '../../../shared/user-error.ts';
import type { Bilingual, Language } from '../../../shared/words.ts';
import type { Task } from '../../runtime/task.ts';
import { Measure } from '../measures/measure.ts';
import type { Reader } from '../measures/reader.ts';
import { wordValue } from '../measures/wording.ts';
import { problemOf, type Problem } from '../problem.ts';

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

/** As Markdown, for an author to read over. */
export function wordFilled({ pieces, values }: FilledText[Language]): string {
  return pieces.map((piece, index) => piece + (values[index] ?? '')).join('');
}
