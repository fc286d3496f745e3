import { printable } from '../support/text.ts';
import type { Terminal } from '../support/tool.ts';

/** A column of width 0 is not padded. A cell with no value shows a dash. */
export type Column<Row> = [
  heading: string,
  minWidth: number,
  cell: (row: Row) => string | number | null | undefined,
];

/** Lays out a table as Kafka's tool does, down to the spaces at the ends of lines. */
export function printColumns<Row>(
  terminal: Terminal,
  rows: readonly Row[],
  columns: readonly (Column<Row> | false | undefined)[],
): void {
  const padded = columns
    .filter((column) => !!column)
    .map(([heading, minWidth, cell]) => {
      const cells = rows.map((row) => printable(String(cell(row) ?? '')) || '-');
      const width = minWidth && cells.reduce((widest, { length }) => Math.max(widest, length), minWidth);
      return [heading, ...cells].map((text) => text.padEnd(width));
    });
  for (let line = 0; line <= rows.length; line++)
    terminal.print(padded.map((cells) => cells[line]).join(' '));
}
