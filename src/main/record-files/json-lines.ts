import type { ImportOptions } from '../../shared/api/record-files.ts';
import { UserError } from '../../shared/user-error.ts';
import { fieldNamed, recordOf, unknownField, type Fields } from './fields.ts';
import { arePlainHeaders, headersOf } from './headers.ts';
import { membersOf, parseLeniently, textOf } from './json-source.ts';
import { lineDecoder, type Decoder } from './record.ts';

export function jsonLinesDecoder(options: ImportOptions): Decoder {
  return lineDecoder((text, line) => recordOf(fieldsOf(text.trim(), options), line, options));
}

function fieldsOf(text: string, { ignoreUnknown }: ImportOptions): Fields {
  const parsed = (text.startsWith('{') && parseLeniently(text)) as Record<string, unknown> | undefined;
  if (!parsed) throw new UserError('This is not a whole JSON object. JSON Lines has one on each line.');
  const fields: Fields = {};
  let sources: Map<string, string> | undefined;
  const sourceOf = (name: string): string => (sources ??= new Map(membersOf(text))).get(name) ?? '';
  let unknown: string | undefined;
  for (const name in parsed) {
    const [field, member] = [fieldNamed(name), parsed[name]];
    if (!field) unknown ??= name;
    else if (field in fields) throw new UserError(`There is more than one ${field}.`);
    else if (field === 'headers')
      fields.headers = arePlainHeaders(member) ? member : headersOf(sourceOf(name));
    else if (typeof member === 'string' || member === null) fields[field] = member;
    else if (field !== 'key' && field !== 'value' && typeof member === 'number') fields[field] = `${member}`;
    else fields[field] = textOf(sourceOf(name));
  }
  if (fields.value === undefined)
    throw new UserError(
      'The field "value" is missing. To send each line as it is, import the file as plain lines (--format lines).',
    );
  if (unknown !== undefined && !ignoreUnknown) throw unknownField(unknown);
  return fields;
}
