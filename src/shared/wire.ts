import type { Outcome } from './outcome.ts';
import type { WorkbenchState } from './state.ts';

/** Every host carries the API as these two messages, in JSON text. An answer repeats its question's id. */
export interface Question {
  id: string;
  method: string;
  input: unknown;
}

export interface Answer {
  id: string;
  outcome: Outcome<unknown>;
}

/**
 * The one method beyond the API's own. Its input is the last revision seen, or 0, and it is answered once
 * there is another. A page asks again when it is ready, so a slow one never has states queued up for it.
 */
export const NEXT_STATE = 'nextState';

export interface StateRevision {
  revision: number;
  state: WorkbenchState;
}

/** All that the desktop's preload gives the page, as `window.brokerlab`. */
export interface Bridge {
  send(question: string): void;
  listen(onAnswer: (answer: string) => void): void;
}

export const BRIDGE_CHANNEL = 'brokerlab';

/** What the desktop shell prints for its launcher, once the page has loaded. */
export const WINDOW_OPEN_LINE = 'window open';
