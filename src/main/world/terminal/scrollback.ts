import type { Results } from '../../../shared/api.ts';
import type { TerminalEntry, TerminalLine } from '../../../shared/terminal.ts';

const MAX_LINES = 1000;
const MAX_SHOWN_LENGTH = 2000;
const MAX_OUTPUT_LENGTH = 8000;

/** The last lines of a tab, and what its last command printed. */
export class Scrollback {
  readonly #onChanged: () => void;
  #lines: TerminalLine[] = [];
  #lastId = 0;
  #output = '';
  #outputLines = 0;

  constructor(onChanged: () => void) {
    this.#onChanged = onChanged;
  }

  get summary(): { lastLineId: number; output: string; outputLines: number } {
    return { lastLineId: this.#lastId, output: this.#output, outputLines: this.#outputLines };
  }

  after(afterId: number): Results['listTerminalLines'] {
    const firstId = this.#lines[0]?.id ?? this.#lastId + 1;
    return { firstId, lastId: this.#lastId, lines: this.#lines.slice(Math.max(0, afterId + 1 - firstId)) };
  }

  add(entry: TerminalEntry): void {
    if (entry.kind === 'note') return this.#keep([entry]);
    const { kind, text } = entry;
    const lines = text.split('\n');
    if (kind === 'command') [this.#output, this.#outputLines] = ['', 0];
    else if (kind !== 'input') this.#output = detached(`${this.#output}${text}\n`.slice(-MAX_OUTPUT_LENGTH));
    if (kind === 'output') this.#outputLines += lines.length;
    const shown = kind === 'command' ? [text] : lines.slice(-MAX_LINES);
    this.#keep(shown.map((line) => ({ kind, text: shortened(line) })));
  }

  clear(): void {
    this.#lines = [];
    this.#lastId++;
    this.#onChanged();
  }

  #keep(entries: readonly TerminalEntry[]): void {
    for (const entry of entries) this.#lines.push({ ...entry, id: ++this.#lastId });
    this.#lines.splice(0, this.#lines.length - MAX_LINES);
    this.#onChanged();
  }
}

/** A slice would keep the whole of a large text alive. */
const detached = (text: string): string => Buffer.from(text).toString();

function shortened(line: string): string {
  const cut = line.length - MAX_SHOWN_LENGTH;
  return detached(cut > 0 ? `${line.slice(0, MAX_SHOWN_LENGTH)}… (+${cut})` : line);
}
