/** `change-leader` asks for metadata again, after a fetch has failed. */
export type LowLevelStep = 'find-leader' | 'build-request' | 'fetch' | 'change-leader';

export interface LowLevelStatus {
  next: LowLevelStep;
  /** A request is under way. */
  isBusy: boolean;
  /** As the last metadata had them, which may be stale. */
  leader: { brokerId: number; epoch: number } | null;
  /** The offset to fetch from. Null until it has asked the leader where to start. */
  offset: number | null;
  /** Steps taken since it was started. */
  stepCount: number;
  /** Kafka's name for the error of the last step, if that failed. */
  error: string | null;
}

/** A request and its response, as indented JSON. */
export interface Exchange {
  api: string;
  /** Of the broker that it is for. */
  address: string;
  request: string;
  /** Null if it has not been sent, or no answer came. */
  response: string | null;
}

export interface LowLevelEntry {
  /** Steps are numbered from 1. */
  id: number;
  step: LowLevelStep;
  exchanges: Exchange[];
  /** Where it stood after the step. */
  leader: LowLevelStatus['leader'];
  offset: number | null;
  recordCount: number;
  error: string | null;
}
