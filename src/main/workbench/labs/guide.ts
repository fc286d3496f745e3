import { plainText, type RichText } from '../../../shared/labs/rich-text.ts';
import type { LabView, QuestionView, StepView } from '../../../shared/labs/view.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Bilingual } from '../../../shared/words.ts';
import type { Lab } from '../../labs/file/lab.ts';
import { differences } from '../../labs/setup/changes.ts';
import type { Simulation } from '../../labs/simulation.ts';
import { richText } from '../../labs/text/markdown.ts';
import type { FilledText } from '../../labs/text/template.ts';
import type { RunRecord, Trial } from '../../labs/trial.ts';
import { Help, type Note } from './notes.ts';

export const rich = (text: FilledText | null | undefined): RichText | null => (text ? richText(text) : null);
const plain = ({ en, zh }: RichText): Bilingual => ({ en: plainText(en), zh: plainText(zh) });

/** A lab's text and questions, each kept back until the learner has come to it. */
export class Guide {
  readonly help: Help;
  readonly #lab: Lab;
  readonly #trial: Trial;
  readonly #note: Note;
  readonly #given = new Map<string, number>();
  /** The questions whose right answers have been shown. */
  readonly #revealed = new Set<string>();
  #hasSeenEnd = false;

  constructor(lab: Lab, trial: Trial, note: Note) {
    this.#lab = lab;
    this.#trial = trial;
    this.#note = note;
    this.help = new Help(lab, note);
  }

  /** Call whenever the run in view has moved. */
  follow({ script, endMs, halt }: Simulation): void {
    for (const [index, step] of script.steps.entries())
      if (step.endMs !== null) this.#reveal(`steps.${index}.predict`);
    if (endMs === undefined || halt || this.#hasSeenEnd) return;
    this.#hasSeenEnd = true;
    this.#reveal('predict');
    if (this.#lab.kind === 'tour')
      this.#note(({ completedAtMs }) => ({ completedAtMs: completedAtMs ?? Date.now() }));
  }

  wantsPrediction(step: number): boolean {
    const question = this.#question(`steps.${step}.predict`);
    return question?.given === null && question.result === null;
  }

  answer(id: string, answer: number): void {
    const question = this.#question(id);
    if (!question) throw new UserError(`This lab has no question ${id}.`);
    if (question.result) throw new UserError('The right answer has been shown, so it is too late to answer.');
    if (question.options.length > 0 && !question.options[answer])
      throw new UserError('Choose one of the options.');
    this.#given.set(id, answer);
    if (id.startsWith('questions.')) this.#reveal(id);
  }

  view(
    run: Simulation,
    forecast: RunRecord,
  ): Pick<
    LabView,
    'intro' | 'prediction' | 'steps' | 'explain' | 'questions' | 'hints' | 'hintCount' | 'solution'
  > {
    const { hints, questions, solution, setup } = this.#lab;
    const { texts } = this.#trial.original;
    const say = this.help.hasSeenSolution ? rich(this.#trial.solution?.say) : null;
    return {
      intro: rich(texts.get('intro')),
      prediction: this.#question('predict'),
      steps: this.#steps(run, forecast),
      explain: this.#hasSeenEnd ? rich(texts.get('explain')) : null,
      questions: this.#hasSeenEnd
        ? questions.flatMap((_, index) => this.#question(`questions.${index}`) ?? [])
        : [],
      hints: hints
        .slice(0, this.help.hintsSeen)
        .flatMap((_, index) => rich(texts.get(`hints.${index}`)) ?? []),
      hintCount: hints.length,
      solution:
        say && solution ? { say, setup: solution.setup, changes: differences(setup, solution.setup) } : null,
    };
  }

  #steps(run: Simulation, forecast: RunRecord): StepView[] {
    const isAsWritten = run.deeds.length === 0 && differences(this.#lab.setup, run.plan.setup).length === 0;
    return this.#lab.steps.map(({ title = null, show = null, focus = null, check }, index) => {
      const record = run.script.steps[index];
      const isTrue = record?.isBorneOut && (isAsWritten || check.length > 0);
      const unfinished = run.halt ? 'halted' : run.nextStep === index ? 'next' : 'running';
      return {
        title,
        show,
        focus,
        atMs: (record ?? forecast.steps[index])?.startMs ?? null,
        status: !record ? 'ahead' : record.endMs === null ? unfinished : 'done',
        say: rich(record?.say),
        explain: isTrue ? rich(record.explain) : null,
        prediction: record ? this.#question(`steps.${index}.predict`) : null,
        openPredictionId: this.wantsPrediction(index) ? `steps.${index}.predict` : null,
      };
    });
  }

  #question(id: string): QuestionView | null {
    const asked = this.#trial.original.questions.get(id);
    if (!asked) return null;
    const { ask, options, answer, explain } = asked;
    const result = this.#revealed.has(id) && answer !== null ? { answer, explain: rich(explain) } : null;
    return {
      id,
      ask: richText(ask),
      options: options.map(richText),
      given: this.#given.get(id) ?? null,
      result,
    };
  }

  #reveal(id: string): void {
    if (this.#revealed.has(id)) return;
    this.#revealed.add(id);
    const question = this.#question(id);
    if (!question?.result || question.given === null) return;
    const { ask, options, given, result } = question;
    const option = options[given];
    const answer = {
      ask: plain(ask),
      given: option ? plain(option) : { en: String(given), zh: String(given) },
      isRight: given === result.answer,
    };
    this.#note(({ answers }) => ({ answers: { ...answers, [id]: answers[id] ?? answer } }));
  }
}
