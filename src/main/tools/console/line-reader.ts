import { UserError } from '../../../shared/user-error.ts';
import type { Payload, ProducerRecord } from '../../client/producer/record.ts';
import { isTrue, withDefaults, type Properties } from '../support/properties.ts';
import { LINE_BREAK, utf8Decoder } from '../support/text.ts';
import type { Terminal } from '../support/tool.ts';

/** Cuts pieces of input into lines. Call it with nothing at the end, for a last line with no line break. */
export function lineSplitter(maxLineLength: number): (bytes: Buffer | undefined) => string[] {
  const decode = utf8Decoder('The input');
  let unfinished = '';
  let endedInReturn = false;
  return (bytes) => {
    if (unfinished.length > maxLineLength)
      throw new UserError(`A line is longer than max.request.size, which is ${maxLineLength}.`);
    const text = decode(bytes);
    // A CRLF may be cut in two.
    const [first = '', ...rest] = (endedInReturn && text.startsWith('\n') ? text.slice(1) : text).split(
      LINE_BREAK,
    );
    if (text !== '') endedInReturn = text.endsWith('\r');
    const lines = [unfinished + first, ...rest];
    unfinished = lines.pop() ?? '';
    return bytes || unfinished === '' ? lines : [...lines, unfinished];
  };
}

const DEFAULTS = {
  'parse.key': 'false',
  'key.separator': '\t',
  'parse.headers': 'false',
  'headers.delimiter': '\t',
  'headers.separator': ',',
  'headers.key.separator': ':',
  'ignore.error': 'false',
  'null.marker': '',
};

/** Kafka's `LineMessageReader`: a line is the headers, the key and the value, of which only the value is needed. */
export function lineParser(
  topic: string,
  given: Properties,
  terminal: Terminal,
): (line: string, lineNumber: number) => ProducerRecord | undefined {
  const settings = withDefaults(terminal, DEFAULTS, given);
  const hasKey = isTrue(settings['parse.key']);
  const hasHeaders = isTrue(settings['parse.headers']);
  const isLenient = isTrue(settings['ignore.error']);
  const payload = (text: string | undefined): Payload =>
    text === undefined || text === given['null.marker'] ? null : text;
  for (const name of [
    'key.separator',
    'headers.delimiter',
    'headers.separator',
    'headers.key.separator',
  ] as const)
    if (settings[name] === '') throw new UserError(`${name} cannot be empty.`);
  if (
    new Set([settings['headers.delimiter'], settings['headers.separator'], settings['headers.key.separator']])
      .size < 3
  )
    throw new UserError('headers.delimiter, headers.separator and headers.key.separator must all differ.');

  const firstSeparator = hasHeaders ? settings['headers.delimiter'] : hasKey ? settings['key.separator'] : '';

  return (line, lineNumber) => {
    // A blank line is a record with an empty value, unless a record needs more than that.
    if (!isLenient && !line.includes(firstSeparator) && line.trim() === '') return undefined;

    /** What comes before the separator, if it is there, and what comes after. */
    const cut = (text: string, separator: string, name: string): [string | undefined, string] => {
      const at = text.indexOf(separator);
      if (at >= 0) return [text.slice(0, at), text.slice(at + separator.length)];
      if (isLenient) return [undefined, text];
      throw new UserError(`No ${name} (${JSON.stringify(separator)}) found on line number ${lineNumber}.`);
    };
    const [headerText, rest] = hasHeaders
      ? cut(line, settings['headers.delimiter'], 'headers delimiter')
      : [undefined, line];
    const [key, value] = hasKey ? cut(rest, settings['key.separator'], 'key separator') : [undefined, rest];
    const pairs = payload(headerText) === null ? undefined : headerText?.split(settings['headers.separator']);
    const headers = pairs?.map((pair) => {
      const [name, text] = cut(pair, settings['headers.key.separator'], 'header key separator');
      return name === undefined ? { key: text, value: null } : { key: name, value: payload(text) };
    });
    return { topic, key: payload(key), value: payload(value), headers };
  };
}
