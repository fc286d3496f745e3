import { parseJson } from '../../shared/json.ts';

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const TOKEN = new RegExp(String.raw`${STRING}|[[\]{},:]`, 'gs');
const STRING_OR_PADDED_NUMBER = new RegExp(String.raw`(${STRING})|:\s*0\d+`, 'gs');

/** As `parseJson`, but a member such as `"key": 007` passes, with a list in its place: read its source. */
export function parseLeniently(text: string): unknown {
  return (
    parseJson(text) ??
    parseJson(text.replace(STRING_OR_PADDED_NUMBER, (_, string?: string) => string ?? ':[]'))
  );
}

/** The members of a valid object or list, each as it was written, with repeats and in order. */
export function membersOf(source: string): [name: string, source: string][] {
  const members: [string, string][] = [];
  let [depth, start, name] = [0, 0, ''];
  TOKEN.lastIndex = 0;
  while (TOKEN.test(source)) {
    const at = TOKEN.lastIndex - 1;
    const sign = source[at];
    if (sign === '"') continue;
    const opens = sign === '{' || sign === '[';
    if (opens) depth++;
    if (depth === 1) {
      const piece = opens ? '' : source.slice(start, at).trim();
      if (sign === ':') name = JSON.parse(piece) as string;
      else if (piece !== '') members.push([name, piece]);
      start = at + 1;
    }
    if (sign === '}' || sign === ']') depth--;
  }
  return members;
}

/** A string's text, or else the source itself: parsing would round 9007199254740993, and turn 1.50 into 1.5. */
export function textOf(source: string): string | null {
  return source === 'null' || source.startsWith('"') ? (JSON.parse(source) as string | null) : source;
}
