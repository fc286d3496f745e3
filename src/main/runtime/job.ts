/** Long work that a person watches, and may cancel. */
export interface Job {
  /** Its reason is a UserError. */
  readonly signal: AbortSignal;
  report(done: number, total: number): void;
}
