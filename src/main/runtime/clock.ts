export interface Timer {
  cancel(): void;
}

/** The only source of time in the engine. Callbacks never run inside the call that scheduled them. */
export interface Clock {
  /** Monotonic time, for timeouts. It skips the hours that a laptop sleeps. */
  nowMs(): number;
  /** Whole milliseconds since 1970, for timestamps and retention. It can jump. */
  wallMs(): number;
  after(delayMs: number, callback: () => void): Timer;
  /** Runs the callback once the current event is over, in call order, with no time passing. */
  soon(callback: () => void): void;
}
