import { UserError } from '../../shared/user-error.ts';
import { decoded, wellFormed } from './fields.ts';
import { membersOf, textOf } from './json-source.ts';
import type { FileHeader } from './record.ts';

export function badHeaders(): UserError {
  return new UserError(
    'Write headers in JSON, as {"name": "text"} or as [{"key": "name", "value": "text"}].',
  );
}

/** From valid JSON: an object, or a list of pairs or of objects with a key and a value. */
export function headersOf(source: string): FileHeader[] {
  if (source === 'null' || source === '""') return [];
  if (source.startsWith('{'))
    return membersOf(source).map(([key, value]) => ({
      key: wellFormed(key),
      value: decoded(textOf(value), undefined),
    }));
  if (!source.startsWith('[')) throw badHeaders();
  return membersOf(source).map(([, item]) => listedHeader(item));
}

function listedHeader(source: string): FileHeader {
  const members = /^[[{]/.test(source) ? membersOf(source) : [];
  const { key, value, encoding, ...rest } = Object.fromEntries(
    members.map(([name, member], index) => [
      source.startsWith('[') ? (['key', 'value'][index] ?? '') : name.toLowerCase(),
      textOf(member),
    ]),
  );
  if (typeof key !== 'string' || value === undefined || Object.keys(rest).length > 0) throw badHeaders();
  return { key: wellFormed(key), value: decoded(value, encoding) };
}

/** Headers as an export writes them need no second look at their source. */
export function arePlainHeaders(parsed: unknown): parsed is FileHeader[] {
  return (
    Array.isArray(parsed) &&
    parsed.every(
      (item: Partial<FileHeader> | null) =>
        typeof item?.key === 'string' &&
        typeof item.value === 'string' &&
        item.key.isWellFormed() &&
        item.value.isWellFormed() &&
        Object.keys(item).length === 2,
    )
  );
}
