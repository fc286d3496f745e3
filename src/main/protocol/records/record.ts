export interface RecordHeader {
  readonly key: string;
  readonly value: Buffer | null;
}

export interface NewRecord {
  readonly key: Buffer | null;
  /** Null is a tombstone. */
  readonly value: Buffer | null;
  readonly headers?: readonly RecordHeader[];
  readonly timestampMs: number;
}

export interface LogRecord extends Required<NewRecord> {
  readonly offset: number;
}
