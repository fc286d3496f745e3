import type { Payload } from '../../shared/records.ts';

/** Unicode's own pictures for these two are too small to read. */
const SIGNS: Record<string, string> = { '\n': '↵', '\t': '⇥' };
const HEX_COLUMNS = 16;
const MAX_INDENTS = 30;

/** Text as it is, and anything else as hex. */
export function textOf({ encoding, data }: Payload): string {
  if (encoding === 'utf8') return data;
  return hexOf(bytesOf({ encoding, data }));
}

function bytesOf({ encoding, data }: Pick<Payload, 'encoding' | 'data'>): Uint8Array {
  return encoding === 'utf8'
    ? new TextEncoder().encode(data)
    : Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0));
}

const hexOf = (bytes: Uint8Array): string =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(' ');

/** Lines of a position, sixteen bytes, and those of them that are printable ASCII. */
export function hexDumpOf(payload: Payload): string {
  const bytes = bytesOf(payload);
  return Array.from({ length: Math.ceil(bytes.length / HEX_COLUMNS) }, (_, line) => {
    const row = bytes.subarray(line * HEX_COLUMNS, (line + 1) * HEX_COLUMNS);
    const text = String.fromCharCode(...row).replace(/[^ -~]/g, '.');
    return `${(line * HEX_COLUMNS).toString(16).padStart(6, '0')}  ${hexOf(row).padEnd(3 * HEX_COLUMNS)} ${text}`;
  }).join('\n');
}

/** Only the white space changes, so long numbers and repeated names stay as they were sent. Undefined if no JSON. */
export function indentedJsonOf({ encoding, data, truncated }: Payload): string | undefined {
  if (encoding !== 'utf8' || truncated || !/^\s*[[{]/.test(data)) return undefined;
  try {
    JSON.parse(data);
  } catch {
    return undefined;
  }
  let depth = 0;
  const newLine = (): string => `\n${'  '.repeat(Math.min(depth, MAX_INDENTS))}`;
  return data.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|[[{]\s*[\]}]|[[\]{},:]|\s+/g, (token) => {
    if (token === '{' || token === '[') return (depth++, token + newLine());
    if (token === '}' || token === ']') return (depth--, newLine() + token);
    if (token === ',') return token + newLine();
    if (token === ':') return ': ';
    return token.startsWith('"') ? token : token.replace(/\s/g, '');
  });
}

/** Gives control characters visible signs, so that one line hides nothing. */
export function onOneLine(text: string): string {
  return text.replace(
    /[^ -\u{10ffff}]/gu,
    (control) => SIGNS[control] ?? String.fromCharCode(0x2400 + control.charCodeAt(0)),
  );
}
