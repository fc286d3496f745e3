import type { Task } from '../../runtime/task.ts';
import type { Question } from '../file/schema.ts';
import type { Reader } from '../measures/reader.ts';
import { shown } from '../measures/values.ts';
import { LabError, problemOf, type Problem } from '../problem.ts';
import { fill, type FilledText } from '../text/template.ts';

/** A question as a run put it. */
export interface AskedQuestion {
  ask: FilledText;
  /** Empty where the answer is a number. */
  options: FilledText[];
  /** The index of the right option, or the number. Null until the run has settled it. */
  answer: number | null;
  explain: FilledText | null;
}

export function* ask(
  { ask, options = [] }: Question,
  reader: Reader,
  problems: Problem[],
): Task<AskedQuestion> {
  const asked: AskedQuestion = {
    ask: yield* fill(ask, reader, problems),
    options: [],
    answer: null,
    explain: null,
  };
  for (const { say } of options) asked.options.push(yield* fill(say, reader, problems));
  return asked;
}

/** Exactly one answer must be right. `line` is the question's. */
export function* settle(
  question: Question,
  line: number,
  reader: Reader,
  problems: Problem[],
): Task<Pick<AskedQuestion, 'answer' | 'explain'>> {
  const explain = question.explain ? yield* fill(question.explain, reader, problems) : null;
  try {
    return { answer: yield* rightAnswer(question, line, reader), explain };
  } catch (error) {
    problems.push(problemOf(error, line));
    return { answer: null, explain };
  }
}

function* rightAnswer({ options = [], number }: Question, line: number, reader: Reader): Task<number> {
  if (number) {
    const value = yield* reader.value(number);
    if (typeof value === 'number') return value;
    throw new LabError({
      line: number.line,
      message: `The answer must be a number, and is ${shown(value)}.`,
    });
  }
  const right: number[] = [];
  for (const [index, { when }] of options.entries())
    if (when && (yield* reader.truth(when))) right.push(index);
  const [only, second] = right;
  if (only !== undefined && second === undefined) return only;
  const found =
    only === undefined ? 'none is' : `options ${right.map((index) => index + 1).join(' and ')} are`;
  throw new LabError({ line, message: `Exactly one option must be right, and ${found}.` });
}
