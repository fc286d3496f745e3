import { UserError } from '../../shared/user-error.ts';
import type { Payload } from '../client/producer/record.ts';

export interface FileHeader {
  readonly key: string;
  readonly value: Payload;
}

/** As the producer takes it, so that nothing is copied on the way. */
export interface FileRecord {
  /** Where it begins in the file, from 1. */
  readonly line: number;
  readonly topic: string;
  readonly key: Payload;
  readonly value: Payload;
  readonly headers: readonly FileHeader[] | undefined;
  partition: number | undefined;
  readonly timestampMs: number | undefined;
}

/** Whole lines, each ended by a line feed alone. */
export interface Lines {
  readonly text: string;
  readonly firstLine: number;
}

export interface Decoder {
  readonly titleLines?: number;
  decode(lines: Lines): FileRecord[];
  /** Throws if the file stopped in the middle of something. */
  end?(): void;
}

/** Names the line in a refusal. Any other error is returned as it is. */
export function atLine(line: number, error: unknown): unknown {
  return error instanceof UserError ? new UserError(`Line ${line}: ${error.message}`) : error;
}

/** For a format with a record to a line. Blank lines hold none. */
export function lineDecoder(recordOf: (text: string, line: number) => FileRecord): Decoder {
  return {
    decode({ text, firstLine }) {
      const records: FileRecord[] = [];
      let line = firstLine;
      try {
        for (const each of text.split('\n')) {
          if (each.trim() !== '') records.push(recordOf(each, line));
          line++;
        }
      } catch (error) {
        throw atLine(line, error);
      }
      return records;
    },
  };
}

export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** A user's text, short enough for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}
