import { open, type FileHandle } from 'node:fs/promises';
import { extname } from 'node:path';
import type { ImportFormat, ImportOptions } from '../../shared/api/record-files.ts';
import { UserError } from '../../shared/user-error.ts';
import { fileFailure } from '../runtime/file-failure.ts';
import { findHeader } from './csv-header.ts';
import { CsvDecoder } from './csv.ts';
import { fieldNamed, recordOf } from './fields.ts';
import { jsonLinesDecoder } from './json-lines.ts';
import { parseLeniently } from './json-source.ts';
import { lineDecoder, type Decoder, type FileRecord } from './record.ts';
import { linesOf } from './text.ts';

/** Small enough that brokers on the same thread never wait long. */
const CHUNK_BYTES = 256 * 1024;

const EXTENSIONS: Readonly<Record<string, ImportFormat>> = {
  '.jsonl': 'jsonl',
  '.ndjson': 'jsonl',
  '.json': 'jsonl',
  '.csv': 'csv',
  '.tsv': 'csv',
};

export const formatNamed = (name: string): ImportFormat | undefined =>
  EXTENSIONS[extname(name).toLowerCase()];

const DECODERS: Record<ImportFormat, (head: string, options: ImportOptions) => Decoder> = {
  jsonl: (_, options) => jsonLinesDecoder(options),
  csv: (head, options) => new CsvDecoder(head, options),
  lines: (_, options) => lineDecoder((value, line) => recordOf({ value }, line, options)),
};

export interface Reading {
  readonly records: FileRecord[];
  readonly format: ImportFormat;
  readonly titleLines: number;
  readonly doneBytes: number;
}

/** A file of records. It can be read again, and never past the size that it had at first. */
export class RecordFile {
  readonly name: string;
  readonly sizeBytes: number;
  readonly #file: FileHandle;

  private constructor(file: FileHandle, name: string, sizeBytes: number) {
    this.#file = file;
    this.name = name;
    this.sizeBytes = sizeBytes;
  }

  static async with<T>(
    { path, name }: { path: string; name: string },
    use: (file: RecordFile) => Promise<T>,
  ): Promise<T> {
    let file: FileHandle | undefined;
    try {
      file = await open(path);
      const stats = await file.stat();
      if (!stats.isFile())
        throw new UserError(`${name} is not a file. An import reads it twice: to check it, and to send it.`);
      return await use(new RecordFile(file, name, stats.size));
    } catch (error) {
      throw fileFailure(error, 'read', name);
    } finally {
      await file?.close();
    }
  }

  /** A chunk's records at a time. */
  async *read(options: ImportOptions): AsyncIterable<Reading> {
    const position = { doneBytes: 0 };
    let format = options.format ?? formatNamed(this.name);
    let decoder: Decoder | undefined;
    for await (const lines of linesOf(this.#chunks(position))) {
      format ??= formatOfText(lines.text);
      decoder ??= DECODERS[format](lines.text, options);
      yield { records: decoder.decode(lines), format, titleLines: decoder.titleLines ?? 0, ...position };
    }
    decoder?.end?.();
  }

  async *#chunks(position: { doneBytes: number }): AsyncIterable<Buffer> {
    while (position.doneBytes < this.sizeBytes) {
      const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, this.sizeBytes - position.doneBytes));
      const { bytesRead } = await this.#file.read(chunk, { position: position.doneBytes });
      if (bytesRead === 0) throw new UserError('The file became shorter while it was being read.');
      position.doneBytes += bytesRead;
      yield chunk.subarray(0, bytesRead);
    }
  }
}

/** For a name such as export.txt. Whatever is not plainly a file of records is sent line by line. */
function formatOfText(head: string): ImportFormat {
  const first = head.trimStart().split('\n', 1)[0] ?? '';
  const names = first.startsWith('{') ? Object.keys(parseLeniently(first) ?? {}) : [];
  if (names.every(fieldNamed) && names.map(fieldNamed).includes('value')) return 'jsonl';
  return (findHeader(head)?.names.filter(fieldNamed).length ?? 0) > 1 ? 'csv' : 'lines';
}
