import type { LabResults } from '../../../shared/api/labs.ts';
import { LAB_SCOPE } from '../../../shared/labs/view.ts';
import { UserError } from '../../../shared/user-error.ts';
import { readLab } from '../../labs/file/lab.ts';
import { withoutFileLine } from '../../labs/problem.ts';
import { blankLab, toYaml } from '../../labs/recording.ts';
import type { Bench, Feature } from '../feature.ts';
import { Catalogue } from './catalogue.ts';
import { ChallengeSession } from './challenge/session.ts';
import { listingOf } from './lab-folder.ts';
import { ProgressStore } from './progress-store.ts';
import { readReport, writeReport } from './report.ts';
import { LabSession } from './session.ts';

type Session = LabSession | ChallengeSession;

/** The place of the one lab that is open. */
class Desk {
  readonly #scopes: Bench['scopes'];
  #session: Session | undefined;
  /** Only the newest of several labs that are opening may stay. */
  #requests = 0;

  constructor({ scopes }: Bench) {
    this.#scopes = scopes;
  }

  get any(): Session {
    if (!this.#session) throw new UserError('No lab is open.');
    return this.#session;
  }

  get session(): LabSession {
    if (this.any instanceof LabSession) return this.any;
    throw new UserError('A challenge runs in real time, against your own program.');
  }

  readonly changed = (): void => this.#scopes.changed(LAB_SCOPE);

  /** A challenge hands its ports on to the next, so that the address stays the same. */
  async openChallenge(opening: () => Promise<ChallengeSession>): Promise<string> {
    const old = this.#session;
    if (!(old instanceof ChallengeSession)) return this.open(opening);
    try {
      return await this.open(() => old.close().then(opening));
    } catch (error) {
      if (this.#session === old) await this.close();
      throw error;
    }
  }

  async open(opening: () => Promise<Session>): Promise<string> {
    const request = ++this.#requests;
    const opened = await opening();
    if (request !== this.#requests) {
      await opened.close();
      throw new UserError('The lab was closed meanwhile.');
    }
    const old = this.#session;
    this.#scopes.add((this.#session = opened));
    await old?.close();
    return LAB_SCOPE;
  }

  async close(): Promise<void> {
    const old = this.#session;
    this.#requests++;
    this.#session = undefined;
    this.#scopes.remove(LAB_SCOPE);
    await old?.close();
  }
}

export function labsFeature(bench: Bench): Feature<keyof LabResults> {
  const catalogue = new Catalogue(bench.dataDir);
  const progress = new ProgressStore(bench.dataDir);
  const desk = new Desk(bench);
  const done = async (work: void | Promise<void>): Promise<null> => {
    await work;
    desk.changed();
    return null;
  };
  return {
    listLabs: () => catalogue.list(),
    searchLabs: ({ query }) => catalogue.search(query),
    importLab: ({ fileName, text }) => catalogue.import(fileName, text),
    removeLab: ({ name }) => done(catalogue.remove(name)),

    async openLab({ name, seed }) {
      const lab = catalogue.read(name);
      const listing = listingOf(name, lab);
      const note = progress.noteFor(listing);
      const options = { lab, listing, note, onChange: desk.changed };
      const findPort = (from: number): Promise<number> =>
        bench.clusters.findFreePorts({ count: lab.setup.cluster.racks.length, from }, undefined);
      const scopeId = await (lab.kind === 'challenge'
        ? desk.openChallenge(() => ChallengeSession.open({ ...options, findPort }))
        : desk.open(() => LabSession.open({ ...options, seed })));
      note(() => ({}));
      return scopeId;
    },
    async openFreePlay(cluster) {
      try {
        const lab = readLab(toYaml(blankLab('Free play', cluster)));
        const options = { lab, listing: null, seed: 1, note() {}, onChange: desk.changed };
        return await desk.open(() => LabSession.open(options));
      } catch (error) {
        throw withoutFileLine(error);
      }
    },
    closeLab: () => done(desk.close()),

    playLab: () => done(desk.session.play()),
    seekLab: (moment) => done(desk.session.seek(moment)),
    restartLab: (params) => done(desk.any.restart(params)),
    viewRun: ({ runId }) => done(desk.session.viewRun(runId)),
    compareRuns: ({ left, right }) => desk.session.compare(left, right),

    answerQuestion: ({ id, answer }) => done(desk.session.guide.answer(id, answer)),
    gradeFix: () => desk.session.grade(),
    showHint: () => done(desk.any.help.showHint()),
    showSolution: () => done(desk.any.help.showSolution()),
    recordLab: ({ title }) => desk.session.record(title),

    getLabProgress: () => progress.value,
    setLearner: ({ name }) => done(progress.setLearner(name)),
    exportLabProgress: async ({ language }) => writeReport(progress.value, await catalogue.list(), language),
    importLabProgress({ text }) {
      progress.add(readReport(text));
      return progress.value;
    },
    resetLabProgress: () => done(progress.reset()),
    close: () => desk.close(),
  };
}
