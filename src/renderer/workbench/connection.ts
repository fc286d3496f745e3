import type { Input, Method, Results } from '../../shared/api.ts';
import { applyDelta, deltaOf } from '../../shared/delta.ts';
import type { Outcome } from '../../shared/outcome.ts';
import type { WorkbenchState } from '../../shared/state.ts';
import {
  NEXT_STATE,
  RESTART_NOTICE,
  type Answer,
  type Bridge,
  type Question,
  type StateRevision,
  type StateWish,
} from '../../shared/wire.ts';
import { socketBridge } from './socket-bridge.ts';

declare global {
  interface Window {
    brokerlab?: Bridge;
  }
}

/** `reconnecting` is a browser's socket, and `restarting` the desktop's engine. Calls wait for either. */
export type ConnectionStatus = 'connecting' | 'open' | 'reconnecting' | 'restarting' | 'lost';

const LOST = { ok: false, failure: { message: 'The connection to Brokerlab was lost.' } } as const;

interface Listener {
  onState(state: WorkbenchState): void;
  /** Hears each change from `connecting` on. */
  onStatus(status: ConnectionStatus): void;
}

/** The page's way to the workbench, the same under the desktop shell and in a browser. */
export class Connection {
  readonly #bridge: Bridge;
  readonly #waiting = new Map<string, (outcome: Outcome<unknown>) => void>();
  readonly #listener: Listener;
  #state: WorkbenchState | undefined;
  #status: ConnectionStatus = 'connecting';

  #revision = 0;
  #scopeId: string | undefined;
  /** Counts the changes of view, so that an answer about an earlier one is ignored. */
  #view = 0;

  constructor(listener: Listener) {
    this.#listener = listener;
    this.#bridge = window.brokerlab ?? socketBridge((status) => this.#break(status));
    this.#bridge.listen((text) => {
      if (text === RESTART_NOTICE) return this.#break('restarting');
      const { id, outcome } = JSON.parse(text) as Answer;
      this.#waiting.get(id)?.(outcome);
      this.#waiting.delete(id);
    });
    void this.#watch();
  }

  /** Never rejects. The input may be reactive: it leaves as text, so no proxy meets the bridge. */
  call<M extends Method>(method: M, input: Input<M>, scopeId?: string): Promise<Outcome<Results[M]>> {
    return this.#ask(method, input, scopeId);
  }

  /** Makes a scope the one that states and calls are about, and resolves once its state is here. */
  async view(scopeId: string): Promise<void> {
    this.#scopeId = scopeId;
    const view = ++this.#view;
    await this.refresh();
    if (view === this.#view) void this.#watch();
  }

  /** Resolves once the state is as new as this call. */
  async refresh(): Promise<void> {
    await this.#takeState(true);
  }

  #ask<T>(method: string, input: unknown, scope = this.#scopeId): Promise<Outcome<T>> {
    if (this.#status === 'lost') return Promise.resolve(LOST);
    // Random, since the desktop can still deliver answers that were meant for the page before a reload.
    const question: Question = { id: crypto.randomUUID(), method, input, scope };
    return new Promise((resolve) => {
      this.#waiting.set(question.id, resolve as (outcome: Outcome<unknown>) => void);
      this.#bridge.send(JSON.stringify(question));
    });
  }

  async #watch(): Promise<void> {
    const view = this.#view;
    while (view === this.#view && (await this.#takeState(false))) await visible();
  }

  /** Says whether the connection still stands. */
  async #takeState(now: boolean): Promise<boolean> {
    const view = this.#view;
    const outcome = await this.#ask<StateRevision>(NEXT_STATE, {
      seen: this.#revision,
      now,
    } satisfies StateWish);
    if (outcome.ok && view === this.#view) this.#apply(outcome.value);
    return outcome.ok;
  }

  #apply({ revision, since, delta }: StateRevision): void {
    // Answers come in order, so one that does not fit was overtaken by the same revision.
    if (revision === this.#revision || (since !== 0 && since !== this.#revision)) return;
    const before = this.#state;
    let state = applyDelta(before, delta) as WorkbenchState;
    // A refresh that crosses a change gets the whole state. What did not change must keep its identity then too.
    if (since === 0 && before && before.scope?.id === state.scope?.id)
      state = applyDelta(before, deltaOf(before, state) ?? { within: [] }) as WorkbenchState;
    this.#revision = revision;
    this.#scopeId = state.scope?.id;
    this.#state = state;
    this.#listener.onState(state);
    if (this.#status !== 'open') this.#setStatus('open');
  }

  #setStatus(status: ConnectionStatus): void {
    this.#status = status;
    this.#listener.onStatus(status);
  }

  /** Fails the calls in flight, and starts over from a whole state. */
  #break(status: 'reconnecting' | 'restarting' | 'lost'): void {
    this.#view++;
    this.#revision = 0;
    this.#setStatus(status);
    for (const resolve of this.#waiting.values()) resolve(LOST);
    this.#waiting.clear();
    if (status !== 'lost') void this.#watch();
  }
}

/** A page that nobody can see costs the cluster nothing. */
async function visible(): Promise<void> {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener('visibilitychange', resolve, { once: true }));
  }
}
