import type { Delta } from './delta.ts';
import type { Outcome } from './outcome.ts';

/** Every host carries the API as these two messages, in JSON text. An answer repeats its question's id. */
export interface Question {
  id: string;
  method: string;
  input: unknown;
  /** The world that it is about. By default, the current cluster. */
  scope?: string | undefined;
}

export interface Answer {
  id: string;
  outcome: Outcome<unknown>;
}

/**
 * The one method beyond the API's own. It is answered once there is a revision other than
 * the one seen. A page asks again when it is ready, so a slow one never has states queued up for it.
 */
export const NEXT_STATE = 'nextState';

export interface StateWish {
  /** 0 at first. */
  seen: number;
  /** Reads the state and answers at once, changed or not. */
  now: boolean;
}

export interface StateRevision {
  revision: number;
  /** The revision that the delta applies to, or 0 if it holds the whole state. */
  since: number;
  delta: Delta;
}

/** All that the desktop's preload gives the page, as `window.brokerlab`. */
export interface Bridge {
  send(question: string): void;
  listen(onAnswer: (answer: string) => void): void;
}

/** Comes in place of an answer when the desktop's engine has died. No earlier question will be answered. */
export const RESTART_NOTICE = 'restarted';

export const BRIDGE_CHANNEL = 'brokerlab';

/** What the desktop shell prints for its launcher, once the page has loaded. */
export const WINDOW_OPEN_LINE = 'window open';
