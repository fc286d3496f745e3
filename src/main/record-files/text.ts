import { isUtf8 } from 'node:buffer';
import { UserError } from '../../shared/user-error.ts';
import { atLine, countLines, type Lines } from './record.ts';

export const MAX_LINE_MIB = 64;
const [LF, CR] = [0x0a, 0x0d];

/** Regroups a file's chunks into whole lines of text, without a byte-order mark or carriage returns. */
export async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncIterable<Lines> {
  let held: Buffer[] = [];
  let firstLine = 1;
  function release(): Lines {
    const lines = { text: decode(Buffer.concat(held), firstLine), firstLine };
    firstLine += countLines(lines.text);
    return lines;
  }
  for await (const chunk of chunks) {
    // A carriage return that ends the chunk may be half of a pair.
    const end = chunk.lastIndexOf(LF) + 1 || chunk.subarray(0, -1).lastIndexOf(CR) + 1;
    if (end > 0) {
      held.push(chunk.subarray(0, end));
      yield release();
      held = [];
    }
    held.push(chunk.subarray(end));
    if (held.reduce((sum, { length }) => sum + length, 0) > MAX_LINE_MIB * 2 ** 20)
      throw atLine(firstLine, new UserError(`A line has at most ${MAX_LINE_MIB} MiB.`));
  }
  held.push(Buffer.of(LF));
  yield release();
}

/** No text has a zero byte, and UTF-16 is full of them. */
const isText = (bytes: Buffer): boolean => isUtf8(bytes) && !bytes.includes(0);

function decode(bytes: Buffer, firstLine: number): string {
  if (!isText(bytes)) {
    const lines = bytes.toString('latin1').split(/\r\n?|\n/);
    throw atLine(
      firstLine + lines.findIndex((line) => !isText(Buffer.from(line, 'latin1'))),
      new UserError('This is not UTF-8 text. Save the file as UTF-8, or from a spreadsheet as CSV UTF-8.'),
    );
  }
  const text = bytes.toString().replace(/\r\n?/g, '\n');
  return firstLine === 1 ? text.replace(/^\uFEFF+/, '') : text;
}
