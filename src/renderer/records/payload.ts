import type { Payload } from '../../shared/records.ts';

/** Unicode's own pictures for these two are too small to read. */
const SIGNS: Record<string, string> = { '\n': '↵', '\t': '⇥' };

/** Text as it is, and anything else as hex. */
export function textOf({ encoding, data }: Payload): string {
  if (encoding === 'utf8') return data;
  return Array.from(atob(data), (byte) => byte.charCodeAt(0).toString(16).padStart(2, '0')).join(' ');
}

/** Gives control characters visible signs, so that one line hides nothing. */
export function onOneLine(text: string): string {
  return text.replace(
    /[^ -\u{10ffff}]/gu,
    (control) => SIGNS[control] ?? String.fromCharCode(0x2400 + control.charCodeAt(0)),
  );
}
