import type { Params, Results, WorldMethod } from '../../../../shared/api.ts';
import type { Command } from '../../../../shared/commands.ts';
import { CHALLENGE_PORT, hasVerdict } from '../../../../shared/labs/challenge.ts';
import type { LabListing } from '../../../../shared/labs/lab.ts';
import { LAB_SCOPE } from '../../../../shared/labs/view.ts';
import type { ScopeEntry, ScopeState } from '../../../../shared/state.ts';
import { UserError } from '../../../../shared/user-error.ts';
import type { Lab } from '../../../labs/file/lab.ts';
import { checkLimits } from '../../../labs/limits.ts';
import type { World } from '../../../world/world.ts';
import type { Scope } from '../../scope.ts';
import { Turns } from '../../turns.ts';
import { Help, noteAttempt, type Note } from '../notes.ts';
import { Arena } from './arena.ts';
import { viewOf } from './view.ts';

/** Time enough to write the program first. */
const PATIENCE_MS = 3_600_000;

interface ChallengeOptions {
  readonly lab: Lab;
  readonly listing: LabListing;
  readonly note: Note;
  readonly onChange: () => void;
  /** The first of enough free ports in a row that are none of the user's clusters'. */
  findPort(from: number): Promise<number>;
}

/** An open challenge, as a scope that every screen can show. Each attempt has a fresh cluster. */
export class ChallengeSession implements Scope {
  readonly help: Help;
  readonly #options: ChallengeOptions;
  readonly #turns = new Turns();
  #arena: Arena | undefined;
  /** What viewers see while there is no cluster. */
  #lastState: ScopeState = { phase: 'opening' };
  #port = CHALLENGE_PORT;
  #epoch = 0;
  #isClosed = false;

  static async open(options: ChallengeOptions): Promise<ChallengeSession> {
    const session = new ChallengeSession(options);
    await session.restart();
    return session;
  }

  private constructor(options: ChallengeOptions) {
    this.#options = options;
    this.help = new Help(options.lab, options.note);
  }

  get engine(): World {
    return this.#current().world.engine;
  }

  entry(): ScopeEntry {
    return { id: LAB_SCOPE, kind: 'lab', name: this.#options.listing.name, phase: 'open' };
  }

  state(): ScopeState {
    if (!this.#arena) return this.#lastState;
    const lab = viewOf(this.#options, this.#arena, this.help, this.#epoch);
    return { phase: 'open', ...this.#arena.world.state(), lab };
  }

  async call<M extends WorldMethod>(method: M, params: Params<M>): Promise<Results[M]> {
    await this.#turns.settled;
    const { world, attempt } = this.#current();
    if ((method === 'run' || method === 'controlClock') && !hasVerdict(attempt.phase))
      throw new UserError('Until its verdict, only the challenge and your program act on this cluster.');
    if (method === 'run') checkLimits(params as Command, () => world.state());
    return world.call(method, params);
  }

  /** The new cluster takes the old one's ports. */
  restart(): Promise<void> {
    return this.#turns.take(async () => {
      if (this.#isClosed) throw new UserError('The lab was closed meanwhile.');
      const { lab, onChange, note } = this.#options;
      await this.#vacate();
      this.#port = await this.#options.findPort(this.#port);
      const arena = await Arena.open({ lab, port: this.#port, patienceMs: PATIENCE_MS, onChange });
      this.#arena = arena;
      this.#epoch++;
      arena.verdict
        .then(() => arena.attempt.halt ?? noteAttempt(note, arena.attempt.phase === 'passed', []))
        .catch((error: unknown) => console.error(error));
    });
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#turns.take(() => this.#vacate());
  }

  async #vacate(): Promise<void> {
    const [arena, state] = [this.#arena, this.state()];
    if (state.phase === 'open' && state.lab?.challenge) state.lab.challenge.phase = 'preparing';
    this.#lastState = state;
    this.#arena = undefined;
    this.#options.onChange();
    await arena?.close();
  }

  #current(): Arena {
    if (!this.#arena) throw new UserError("The lab's cluster is not open yet.");
    return this.#arena;
  }
}
