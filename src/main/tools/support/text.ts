import { UserError } from '../../../shared/user-error.ts';
import type { Terminal } from './tool.ts';

export const LINE_BREAK = /\r\n|\r|\n/;

/** Turns UTF-8 into text piece by piece, without a byte-order mark. Call it with nothing at the end. */
export function utf8Decoder(source: string): (bytes?: Buffer) => string {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  return (bytes) => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      throw new UserError(`${source} is not UTF-8 text. Save it as UTF-8.`);
    }
  };
}

export function readText(terminal: Terminal, path: string): string {
  const decode = utf8Decoder(path);
  return decode(terminal.readFile(path)) + decode();
}

/** A name that a client chose must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, '\uFFFD');
}
