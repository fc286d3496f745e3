import Papa from 'papaparse';
import type { ImportOptions } from '../../shared/api/record-files.ts';
import { UserError } from '../../shared/user-error.ts';
import { findHeader, type CsvHeader } from './csv-header.ts';
import { fieldNamed, recordOf, unknownField, type Field, type Fields } from './fields.ts';
import { arePlainHeaders, badHeaders, headersOf } from './headers.ts';
import { parseLeniently } from './json-source.ts';
import { atLine, countLines, quoted, type Decoder, type FileRecord, type Lines } from './record.ts';
import { MAX_LINE_MIB } from './text.ts';

/** What a spreadsheet makes of a long number, such as a phone's. The other digits are gone. */
export const ROUNDED_NUMBER = /^\d([.,]\d+)?E\+\d\d$/;

/** The first cell of a spreadsheet's last row. With a value, such a row is a record like any other. */
const TOTAL = /^((grand )?totals?|sum|合计|总计)$/i;

const unclosedQuote = (): UserError =>
  new UserError('A quoted cell does not end where it should. Write a quote inside one as two.');

export class CsvDecoder implements Decoder {
  readonly #options: ImportOptions;
  readonly #header: CsvHeader;
  readonly #columns: readonly (Field | undefined)[];
  /** A row may leave out the cells after these. */
  readonly #neededCells: number;
  readonly #parser: Papa.Parser;
  /** The start of a row whose quoted cell goes on in the next lines, and the line where that row begins. */
  #rest = '';
  #line: number;

  /** `head` is the start of the file. */
  constructor(head: string, options: ImportOptions) {
    const header = findHeader(head);
    if (!header)
      throw atLine(
        1,
        new UserError('No header names a column "value". Put one above the records, such as key,value.'),
      );
    const columns = header.names.map(fieldNamed);
    const twice = columns.find((field, index) => field && columns.indexOf(field) < index);
    if (twice) throw atLine(header.index + 1, new UserError(`There is more than one ${twice}.`));
    const unknown = header.names.find((name, index) => name !== '' && !columns[index]);
    if (unknown !== undefined && !options.ignoreUnknown)
      throw atLine(header.index + 1, unknownField(unknown));
    this.#options = options;
    this.#header = header;
    this.#columns = columns;
    this.#neededCells = Math.max(columns.indexOf('key'), columns.indexOf('value')) + 1;
    this.#parser = new Papa.Parser({ delimiter: header.delimiter, newline: '\n' });
    this.#line = header.index + 2;
  }

  get titleLines(): number {
    return this.#header.titleLines;
  }

  decode({ text, firstLine }: Lines): FileRecord[] {
    const body =
      firstLine === 1
        ? text
            .split('\n')
            .slice(this.#line - 1)
            .join('\n')
        : this.#rest + text;
    const { data, errors, meta } = this.#parser.parse(body, 0, true) as Papa.ParseResult<string[]>;
    this.#rest = body.slice(meta.cursor);
    const records: FileRecord[] = [];
    try {
      for (const cells of data.slice(0, errors[0]?.row)) {
        if (cells.some((cell) => cell.trim() !== ''))
          records.push(recordOf(this.#fieldsOf(cells), this.#line, this.#options));
        this.#line += cells.reduce((lines, cell) => lines + countLines(cell), 1);
      }
      if (errors.length > 0 || this.#rest.length > MAX_LINE_MIB * 2 ** 20) throw unclosedQuote();
    } catch (error) {
      throw atLine(this.#line, error);
    }
    return records;
  }

  end(): void {
    if (this.#rest !== '') throw atLine(this.#line, unclosedQuote());
  }

  #fieldsOf(cells: readonly string[]): Fields {
    const columns = this.#columns;
    if (cells.length < this.#neededCells || cells.slice(columns.length).some((cell) => cell.trim() !== ''))
      throw new UserError(
        `The header has ${columns.length} cells, and this row has ${cells.length}. Put quotes around a cell that holds a separator or a line break.`,
      );
    const fields: Fields = {};
    cells.forEach((cell, index) => {
      const field = columns[index];
      if (field === 'headers') fields.headers = headersIn(cell.trim());
      else if (field) fields[field] = this.#header.isPadded && index > 0 ? cell.replace(/^ /, '') : cell;
      else if (cell.trim() !== '' && !this.#options.ignoreUnknown)
        throw new UserError(
          `Column ${String(index + 1)} has no name. Name it, or leave unknown columns out (--ignore-unknown).`,
        );
    });
    if (columns.length > 1 && this.#header.names.every((name, index) => cells[index]?.trim() === name))
      throw new UserError('This row looks like the header again. Remove it.');
    if (!fields.offset && TOTAL.test(cells[0] ?? '') && !fields.value)
      throw new UserError('This row looks like a sum of the others. Remove it.');
    if (fields.key && ROUNDED_NUMBER.test(fields.key))
      throw new UserError(
        `The key ${quoted(fields.key)} is a number that a spreadsheet has rounded. Format the column as text, and enter it again.`,
      );
    // A blank key is no key. A blank value stays empty, since a tombstone deletes.
    if (fields.key === '' && !fields.keyEncoding) fields.key = null;
    return fields;
  }
}

function headersIn(cell: string): Fields['headers'] {
  if (cell === '') return undefined;
  const parsed = parseLeniently(cell);
  if (parsed === undefined) throw badHeaders();
  return arePlainHeaders(parsed) ? parsed : headersOf(cell);
}
