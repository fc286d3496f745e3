import { open, type FileHandle } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { ZodError } from 'zod';
import { UserError } from '../../shared/user-error.ts';
import { fileFailure } from '../runtime/file-failure.ts';
import {
  checksumOf,
  contentsSchema,
  envelopeSchema,
  FORMAT_VERSION,
  isClusterFile,
  MANIFEST_FILE,
  MAX_FILES,
  MAX_JSON_BYTES,
  REQUIRED_FILES,
  type Contents,
} from './manifest.ts';

const CHUNK_BYTES = 1 << 20;
/** What an operating system adds when a person unpacks a zip and packs it again. */
const LITTER = /\/$|(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$|desktop\.ini$)/;

/** Why a snapshot is refused, as a clause. */
export class Flaw extends Error {}

/** Reads a megabyte at a time, where yauzl's own reader takes 16 KiB. */
class FileReader extends yauzl.RandomAccessReader {
  readonly #file: FileHandle;

  constructor(file: FileHandle) {
    super();
    this.#file = file;
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.#chunks(start, end), { objectMode: false });
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, bytesRead?: number) => void,
  ): void {
    this.#file.read(buffer, offset, length, position).then(({ bytesRead }) => done(null, bytesRead), done);
  }

  async *#chunks(position: number, end: number): AsyncIterable<Buffer> {
    while (position < end) {
      const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - position));
      const { bytesRead } = await this.#file.read(chunk, 0, chunk.length, position);
      if (bytesRead === 0) return;
      position += bytesRead;
      yield chunk.subarray(0, bytesRead);
    }
  }
}

/** A snapshot whose manifest is sound and agrees with its list of entries. Their bytes are not checked yet. */
export interface Archive extends Contents {
  readonly version: number;
  /** Fails if the entry inflates past its declared size. */
  read(path: string): Promise<Readable>;
}

/** Lends the snapshot to `use`. Whatever is wrong with it, there too, is thrown under its name. */
export async function withArchive<T>(
  path: string,
  name: string,
  use: (archive: Archive) => T | Promise<T>,
): Promise<T> {
  let file: FileHandle | undefined;
  try {
    file = await open(path);
    return await use(await openArchive(file));
  } catch (error) {
    throw error instanceof Flaw
      ? new UserError(`Cannot use the snapshot ${name}: ${error.message}.`)
      : fileFailure(error, 'read', name);
  } finally {
    await file?.close();
  }
}

async function openArchive(file: FileHandle): Promise<Archive> {
  const { zip, entries } = await listEntries(file);
  const manifestPath = [...entries.keys()].find((path) => /^([^/]+\/)?manifest\.json$/.test(path));
  const manifest = entries.get(manifestPath ?? '');
  if (!manifestPath || !manifest) throw new Flaw(`it is a zip with no ${MANIFEST_FILE}, so not a snapshot`);
  const { version, contents } = await readManifest(zip, manifest);

  const root = manifestPath.slice(0, -MANIFEST_FILE.length);
  const unlisted = new Set(entries.keys()).difference(new Set([manifestPath]));
  for (const { path, sizeBytes } of contents.files) {
    if (!isClusterFile(path)) throw new Flaw(`its entry ${path} is not a file of a cluster's folder`);
    if (!unlisted.delete(root + path)) throw new Flaw(`${path} is missing from it`);
    if (entries.get(root + path)?.uncompressedSize !== sizeBytes)
      throw new Flaw(`${path} has been altered, as its size is not the one in the manifest`);
  }
  for (const path of unlisted) throw new Flaw(`it has been altered, as its manifest does not list ${path}`);
  for (const path of REQUIRED_FILES)
    if (!entries.has(root + path)) throw new Flaw(`${path} is missing from it`);
  return {
    ...contents,
    version,
    read: (path) => zip.openReadStreamPromise(entries.get(root + path) as Entry),
  };
}

async function listEntries(file: FileHandle): Promise<{ zip: ZipFile; entries: Map<string, Entry> }> {
  const { buffer: start } = await file.read(Buffer.alloc(2), 0, 2, 0);
  if (start.toString() !== 'PK') throw new Flaw('it is not a zip file');
  const entries = new Map<string, Entry>();
  try {
    const { size } = await file.stat();
    const zip = await yauzl.fromRandomAccessReaderPromise(new FileReader(file), size, { autoClose: false });
    if (zip.entryCount > MAX_FILES) throw new Flaw(`it has more than ${MAX_FILES} entries`);
    for await (const entry of zip.eachEntry()) {
      if (entries.has(entry.fileName)) throw new Flaw(`it holds ${entry.fileName} twice`);
      if (!LITTER.test(entry.fileName)) entries.set(entry.fileName, entry);
    }
    return { zip, entries };
  } catch (error) {
    if (error instanceof Flaw) throw error;
    const { message } = error as Error;
    const escaping = /^(?:invalid relative|absolute) path: (.*)/s.exec(message)?.[1];
    if (escaping !== undefined) throw new Flaw(`its entry ${escaping} would escape the folder`);
    if (/end of central directory/i.test(message))
      throw new Flaw('it is truncated, as the end of the zip is missing');
    throw new Flaw(`the zip is damaged (${message})`);
  }
}

async function readManifest(zip: ZipFile, entry: Entry): Promise<{ version: number; contents: Contents }> {
  if (entry.uncompressedSize > MAX_JSON_BYTES) throw new Flaw(`its manifest is over ${MAX_JSON_BYTES} bytes`);
  let json: unknown;
  try {
    json = JSON.parse(await text(await zip.openReadStreamPromise(entry)));
  } catch (error) {
    throw damage(MANIFEST_FILE, error);
  }
  const envelope = envelopeSchema.safeParse(json).data;
  if (!envelope) throw new Flaw(`its ${MANIFEST_FILE} is not that of a Brokerlab snapshot`);
  const { format: _format, version, crc32, ...rest } = envelope;
  if (version > FORMAT_VERSION)
    throw new Flaw(
      `it has format version ${version}, from a newer Brokerlab, and this one reads up to ${FORMAT_VERSION}`,
    );
  if (crc32 !== checksumOf(rest))
    throw new Flaw(`${MANIFEST_FILE} has been altered, as its checksum is wrong`);
  const { data: contents, error } = contentsSchema.safeParse(rest);
  if (!contents) throw damage(MANIFEST_FILE, error);
  return { version, contents };
}

/** For an entry that could not be read or understood. */
export function damage(path: string, error: unknown): Flaw {
  const [issue] = error instanceof ZodError ? error.issues : [];
  const cause = issue ? `${issue.path.join('.')}: ${issue.message}` : (error as Error).message;
  return /too many bytes/.test(cause)
    ? new Flaw(`${path} inflates past its declared size`)
    : new Flaw(`${path} is damaged (${cause.replace(/\.$/, '')})`);
}
