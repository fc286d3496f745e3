import Papa from 'papaparse';
import { fieldNamed } from './fields.ts';

const DELIMITERS = [',', ';', '\t', '|'];
/** A header is looked for this far down. */
const HEAD_LINES = 50;

export interface CsvHeader {
  /** Of its line, from 0. */
  readonly index: number;
  /** Lines of text above it. */
  readonly titleLines: number;
  readonly delimiter: string;
  /** Each cell but the first has a space before it, unless it is quoted or blank. */
  readonly isPadded: boolean;
  readonly names: readonly string[];
}

const cellsOf = (line: string, delimiter: string): string[] =>
  Papa.parse<string[]>(line, { delimiter }).data[0] ?? [];

/** The first line that names a column `value`, or a later one that names more of a record's fields. */
export function findHeader(text: string): CsvHeader | undefined {
  const lines = text.split('\n', HEAD_LINES);
  const candidates = lines.flatMap((line, index) =>
    DELIMITERS.map((delimiter) => {
      const names = cellsOf(line, delimiter).map((name) => name.trim().replace(/^"(.*)"$/, '$1'));
      return { index, delimiter, names, known: new Set(names.map(fieldNamed).filter(Boolean)) };
    }).filter(({ known }) => known.has('value')),
  );
  // A first line that is nothing but fields is the header, whatever the records below it look like.
  const [first] = candidates;
  const isPlain = first?.names.every((name) => name === '' || fieldNamed(name));
  const best = isPlain ? first : candidates.toSorted((a, b) => b.known.size - a.known.size)[0];
  if (!best) return undefined;
  const { index, delimiter, names } = best;
  const rows = lines.slice(index).filter((line) => line.trim() !== '');
  return {
    index,
    names,
    titleLines: lines.slice(0, index).filter((line) => /[^\s,;|"]/.test(line) && !/^"?sep=/.test(line))
      .length,
    ...separation(rows, delimiter),
  };
}

/** Typed as `key, value`, and its records likewise: the space then belongs to the comma, and not to the cell. */
function separation(
  [header = '', ...rows]: string[],
  delimiter: string,
): Pick<CsvHeader, 'delimiter' | 'isPadded'> {
  const laterCells = (row: string): string[] =>
    row
      .replace(/("[^"]*")+/g, '"')
      .split(delimiter)
      .slice(1);
  const isSpaced = (cell: string): boolean => cell.startsWith(' ');
  // Where a quoted cell has a line break, the lines are not rows.
  const cells = rows.filter((row) => row.split('"').length % 2 === 1).flatMap(laterCells);
  const others = cells.filter((cell) => !isSpaced(cell));
  if (!header.includes(delimiter) || !laterCells(header).every(isSpaced) || others.length === cells.length)
    return { delimiter, isPadded: false };
  if (others.length === 0) return { delimiter: `${delimiter} `, isPadded: false };
  return { delimiter, isPadded: others.every((cell) => cell === '"' || cell === '') };
}
