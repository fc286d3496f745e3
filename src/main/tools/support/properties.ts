import { UserError } from '../../../shared/user-error.ts';
import { LINE_BREAK, readText } from './text.ts';
import type { Terminal } from './tool.ts';

export type Properties = Record<string, string>;

interface Entry {
  readonly name: string;
  readonly value: string;
  /** Its first. */
  readonly line: number;
}

const ENTRY = /^((?:\\.|[^=:\s\\])*)\s*[=:]?\s*(.*)$/s;
const CONTINUED = /(?<!\\)(\\\\)*\\$/;
const ESCAPES: Readonly<Properties> = { t: '\t', n: '\n', r: '\r', f: '\f' };

function unescape(text: string): string {
  return text.replace(/\\(?:u([\da-fA-F]{4})|(.))/gs, (_, code: string | undefined, letter: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : (ESCAPES[letter] ?? letter),
  );
}

/** The format of Java's properties files. */
function parseProperties(text: string): Entry[] {
  const entries: Entry[] = [];
  let [logical, firstLine] = ['', 0];
  for (const [index, line] of [...text.split(LINE_BREAK), ''].map((line) => line.trimStart()).entries()) {
    if (logical === '' && /^([#!]|$)/.test(line)) continue;
    if (logical === '') firstLine = index + 1;
    if (CONTINUED.test(line)) {
      logical += line.slice(0, -1);
      continue;
    }
    const [, name = '', value = ''] = ENTRY.exec(logical + line) ?? [];
    entries.push({ name: unescape(name), value: unescape(value), line: firstLine });
    logical = '';
  }
  return entries;
}

export function readProperties(terminal: Terminal, path: string | undefined): Entry[] {
  return path === undefined ? [] : parseProperties(readText(terminal, path));
}

export function propertiesOf(entries: readonly Entry[]): Properties {
  return Object.fromEntries(entries.map(({ name, value }) => [name, value]));
}

/** Each is `name=value`, and the value may hold further equals signs. */
export function parsePairs(pairs: readonly string[] = []): Properties {
  return Object.fromEntries(
    pairs.map((pair) => {
      const at = pair.indexOf('=');
      if (at < 1) throw new UserError(`"${pair}" must have the form name=value.`);
      return [pair.slice(0, at).trim(), pair.slice(at + 1)];
    }),
  );
}

/** The file's properties, overridden by those of the flags. */
export function gatherProperties(
  terminal: Terminal,
  path: string | undefined,
  pairs?: readonly string[],
): Properties {
  return { ...propertiesOf(readProperties(terminal, path)), ...parsePairs(pairs) };
}

/** Fills in the defaults. Like Java, it goes on past a name that it does not know, but not in silence. */
export function withDefaults<Name extends string>(
  terminal: Terminal,
  defaults: Record<Name, string>,
  given: Properties,
): Record<Name, string> {
  return { ...defaults, ...onlyKnown(terminal, defaults, given) };
}

export function onlyKnown(
  terminal: Terminal,
  table: object,
  given: Properties,
  describe = (name: string): string => name,
): Properties {
  const { known = [], unknown = [] } = Object.groupBy(Object.entries(given), ([name]) =>
    Object.hasOwn(table, name) ? 'known' : 'unknown',
  );
  for (const [name] of unknown)
    terminal.warn(`Warning: the property ${describe(name)} is not known, and is ignored.`);
  return Object.fromEntries(known);
}

export function isTrue(value: string): boolean {
  return value.trim().toLowerCase() === 'true';
}
