import { z } from 'zod';
import type { Bilingual } from './words.ts';

export const MAX_TABS = 8;
const MAX_LINE_LENGTH = 64 * 1024;

/** A tab opens when a line is first run in it. */
const tab = z.string().min(1).max(40).default('1');
const text = z.string().max(MAX_LINE_LENGTH);

export const terminalCommandSchema = z.discriminatedUnion('type', [
  /**
   * Returns once the tool has ended or, as the console tools do, waits for input or records. A line that
   * fails is no failed command: its tab shows the error and the exit code. `input` stands for a pipe.
   */
  z.strictObject({
    type: z.literal('terminal.run'),
    tab,
    line: text,
    input: z.array(text).max(1000).optional(),
  }),
  /** Types one line, or several, into the tool that runs. */
  z.strictObject({ type: z.literal('terminal.input'), tab, text }),
  /** Ctrl+C. Returns once the tool has ended. */
  z.strictObject({ type: z.literal('terminal.interrupt'), tab }),
  z.strictObject({ type: z.literal('terminal.close'), tab }),
]);

export type TerminalCommand = z.output<typeof terminalCommandSchema>;

export interface TerminalStatus {
  tab: string;
  /** The tool that runs, such as `kafka-console-producer.sh`. */
  running: string | null;
  takesInput: boolean;
  /** Of the last line; null while it runs. */
  exitCode: number | null;
  /** The end of what the last line printed, its warnings and errors too. */
  output: string;
  /** How many lines of results it printed. For a console consumer, one for each record. */
  outputLines: number;
  /** The last line in today's spelling, if it used an older one. */
  today: string | null;
  /** Changes whenever the tab's lines do. */
  lastLineId: number;
}

/** What a tool prints is Kafka's English. Refusals and notes are the terminal's own, and are translated. */
export type TerminalEntry =
  | { kind: 'command' | 'input' | 'output' | 'warning' | 'error' | 'refusal'; text: string }
  | { kind: 'note'; note: Bilingual; line?: string };

export type TerminalLine = TerminalEntry & { id: number };

export interface ToolDescription {
  name: string;
  flags: string[];
}
