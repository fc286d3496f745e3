import { InvalidArgumentError } from 'commander';

/** Ranges are for the API to check, so that every host refuses in the same words. */
export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text.trim())) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

/** A Chinese keyboard types the wide commas. */
export function commaList(text: string): string[] {
  return text.split(/[,，、]/).map((item) => item.trim());
}
