import type { Params, Results, WorldMethod } from '../../../shared/api.ts';
import type { ClockControl } from '../../../shared/clock.ts';
import type { Command } from '../../../shared/commands.ts';
import type { Grade } from '../../../shared/labs/grade.ts';
import type { LabListing } from '../../../shared/labs/lab.ts';
import { LAB_SCOPE, type Comparison, type FixView, type LabView } from '../../../shared/labs/view.ts';
import type { ScopeEntry, ScopeState } from '../../../shared/state.ts';
import { UserError } from '../../../shared/user-error.ts';
import { compare, entryOf } from '../../labs/comparison.ts';
import type { Lab } from '../../labs/file/lab.ts';
import { grade, judge, unjudged } from '../../labs/grading.ts';
import { areEqual } from '../../labs/measures/values.ts';
import { withoutFileLine } from '../../labs/problem.ts';
import { recordLab } from '../../labs/recording.ts';
import { differences, readFix } from '../../labs/setup/changes.ts';
import { withEdits } from '../../labs/setup/edits.ts';
import { atOnce, type Simulation } from '../../labs/simulation.ts';
import { tryLab, type Trial } from '../../labs/trial.ts';
import type { Query } from '../../world/query.ts';
import type { World } from '../../world/world.ts';
import type { Scope } from '../scope.ts';
import { Turns } from '../turns.ts';
import { Guide } from './guide.ts';
import { noteAttempt, type Help, type Note } from './notes.ts';
import { replay, Runs, type Moment } from './runs.ts';
import { inSlices } from './slices.ts';

interface SessionOptions {
  readonly lab: Lab;
  /** Null for free play. */
  readonly listing: LabListing | null;
  readonly seed: number;
  readonly note: Note;
  readonly onChange: () => void;
}

/** An open lab, as a scope that every screen can show. */
export class LabSession implements Scope {
  readonly guide: Guide;
  readonly #options: SessionOptions;
  readonly #trial: Trial;
  readonly #runs: Runs;
  /** Whatever moves the run takes turns. */
  readonly #turns = new Turns();
  #seeking: AbortController | undefined;
  #busyCount = 0;
  #isClosed = false;

  static async open(options: SessionOptions): Promise<LabSession> {
    const { lab, seed } = options;
    // The file's other fixes are for its author to check, and would only delay the opening.
    const trial = await inSlices(tryLab(lab, seed, { listedFixes: false }));
    const plan = { setup: lab.setup, seed, interventions: [] };
    return new LabSession(options, trial, await inSlices(replay(lab, { plan }, { step: 0 })));
  }

  private constructor(options: SessionOptions, trial: Trial, first: Simulation) {
    this.#options = options;
    this.#trial = trial;
    this.guide = new Guide(options.lab, trial, options.note);
    this.#runs = new Runs(first, trial.original, () => {
      this.guide.follow(this.#run);
      options.onChange();
    });
  }

  /** The world at the moment in view. */
  get engine(): World {
    return this.#run.worldInView;
  }

  get help(): Help {
    return this.guide.help;
  }

  get #run(): Simulation {
    return this.#runs.player.run;
  }

  entry(): ScopeEntry {
    return { id: LAB_SCOPE, kind: 'lab', name: this.#options.listing?.name ?? 'free-play', phase: 'open' };
  }

  state(): ScopeState {
    return { phase: 'open', ...this.engine.state(), clock: this.#runs.player.status(), lab: this.#view() };
  }

  async call<M extends WorldMethod>(method: M, params: Params<M>): Promise<Results[M]> {
    let answer: unknown = null;
    if (method === 'run')
      answer = await (await this.#inTurn(() => this.#runs.command(params as Command))).result;
    else if (method === 'controlClock')
      await this.#inTurn(() => this.#runs.player.control(params as ClockControl));
    else answer = atOnce(this.engine.call(method as Query, params as Params<Query>));
    return answer as Results[M];
  }

  play(): Promise<void> {
    return this.#inTurn(async () => this.#runs.player.play((step) => this.guide.wantsPrediction(step)));
  }

  async seek(moment: Moment): Promise<void> {
    this.#seeking?.abort();
    const { signal } = (this.#seeking = new AbortController());
    try {
      await this.#busily(async () => {
        if (!signal.aborted) await this.#runs.seek(moment, signal);
      });
    } catch (error) {
      if (error !== signal.reason) throw error;
    }
  }

  restart({ setup, seed }: Params<'restartLab'>): Promise<void> {
    return this.#busily(async () => {
      const { plan } = this.#runs.current;
      try {
        await this.#runs.restart(setup ? readFix(this.#options.lab, setup) : plan.setup, seed ?? plan.seed);
      } catch (error) {
        throw withoutFileLine(error);
      }
    });
  }

  viewRun(id: number): Promise<void> {
    return this.#busily(() => this.#runs.view(this.#runs.get(id), { step: 0 }));
  }

  compare(left: number, right: number): Promise<Comparison> {
    return inSlices(compare(this.#options.lab, { ...this.#runs.get(left) }, { ...this.#runs.get(right) }));
  }

  grade(): Promise<Grade> {
    const { lab, note } = this.#options;
    return this.#busily(async () => {
      const [run, model] = [this.#runs.current, this.#trial.solution?.effort];
      if (!model) throw new UserError('Only an incident has a fix to grade.');
      run.grade = await inSlices(grade(lab, run.plan.setup, run.plan.seed, model));
      noteAttempt(note, run.grade.passed, differences(lab.setup, run.plan.setup));
      return run.grade;
    });
  }

  async record(title: string): Promise<string> {
    if (this.#options.listing) throw new UserError('Only free play can be saved as a lab.');
    return this.#busily(() => inSlices(recordLab(this.#run, title)));
  }

  close(): Promise<void> {
    this.#seeking?.abort();
    return this.#inTurn(() => {
      this.#isClosed = true;
      return this.#runs.player.close();
    });
  }

  #view(): LabView {
    const { lab, listing } = this.#options;
    const { current, all, epoch } = this.#runs;
    const [run, model] = [this.#run, this.#trial.solution?.effort];
    const { startMs = 0, endMs, halt } = run;
    return {
      listing,
      epoch: 2 * epoch + (run.on === 'standby' ? 1 : 0),
      cluster: lab.standby ? run.on : null,
      startMs,
      endMs: Math.max(endMs ?? current.forecast.endMs, current.reached.atMs),
      hasEnded: endMs !== undefined,
      halt: halt ?? null,
      isBusy: this.#busyCount > 0,
      runId: current.id,
      runs: all.map((kept) => entryOf(lab, kept)),
      ...this.guide.view(run, current.forecast),
      fix: this.#fix(),
      goals: model && endMs !== undefined ? judge(run, model) : unjudged(lab),
      grade: current.grade,
    };
  }

  #fix(): FixView {
    const { lab } = this.#options;
    const { setup } = this.#run.plan;
    const edited = lab.solution ? withEdits(lab, setup, this.#run.deeds) : setup;
    const { open, locked, choices } = lab;
    return {
      open,
      locked,
      choices,
      original: lab.setup,
      setup,
      edited: areEqual(edited, setup) ? null : edited,
    };
  }

  async #busily<T>(work: () => Promise<T>): Promise<T> {
    this.#busyCount++;
    this.#options.onChange();
    return this.#inTurn(work).finally(() => this.#busyCount--);
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.#turns.take(() => {
      if (this.#isClosed) throw new UserError('The lab was closed meanwhile.');
      return work();
    });
    turn.then(this.#options.onChange, this.#options.onChange);
    return turn;
  }
}
