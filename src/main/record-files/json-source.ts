import { parseJson } from '../../shared/json.ts';

// Neither matches a whole string, which would overflow the stack on one with millions of escapes.
const TOKEN = /\\.|["[\]{},:]/g;
const QUOTE_OR_PADDED_NUMBER = /\\.|"|:\s*0\d+/g;

/** As `parseJson`, but a member such as `"key": 007` passes, with a list in its place: read its source. */
export function parseLeniently(text: string): unknown {
  let isInString = false;
  const mend = (token: string): string => {
    if (token === '"') isInString = !isInString;
    return token.startsWith(':') && !isInString ? ':[]' : token;
  };
  return parseJson(text) ?? parseJson(text.replace(QUOTE_OR_PADDED_NUMBER, mend));
}

/** The members of a valid object or list, each as it was written, with repeats and in order. */
export function membersOf(source: string): [name: string, source: string][] {
  const members: [string, string][] = [];
  let [depth, start, name] = [0, 0, ''];
  let isInString = false;
  for (const { 0: sign, index: at } of source.matchAll(TOKEN)) {
    if (sign === '"') isInString = !isInString;
    if (sign === '"' || isInString) continue;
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
