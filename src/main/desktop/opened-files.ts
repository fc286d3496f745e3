import { openAsBlob } from 'node:fs';
import { basename, resolve } from 'node:path';
import { FILE_NAME_HEADER, kindOfFile } from '../../shared/file-kinds.ts';

/** The files that the system has asked the app to open, until the page takes them. It can have no others. */
export class OpenedFiles {
  readonly #paths: string[] = [];
  #wake: (() => void) | undefined;

  /** Linux and Windows pass them on a command line, among Chromium's switches. */
  addArguments(args: readonly string[], folder: string): void {
    for (const arg of args) if (!arg.startsWith('-') && kindOfFile(arg)) this.add(resolve(folder, arg));
  }

  add(path: string): void {
    this.#paths.push(path);
    this.#wake?.();
  }

  /** Only the latest asker gets the file: an earlier one is a page that has been reloaded since. */
  async next(): Promise<Response> {
    this.#wake?.();
    if (this.#paths.length === 0) await new Promise<void>((wake) => (this.#wake = wake));
    const path = this.#paths.shift();
    if (path === undefined) return new Response(null, { status: 204 });
    const headers = { [FILE_NAME_HEADER]: encodeURIComponent(basename(path)) };
    try {
      return new Response(await openAsBlob(path), { headers });
    } catch {
      return new Response(null, { status: 404, headers });
    }
  }
}
