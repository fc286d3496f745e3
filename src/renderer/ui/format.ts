const counts = new Intl.NumberFormat('en');
const rounded = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });
const lists = new Intl.ListFormat('en-GB');
const CLOCK = { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' } as const;
const times = new Intl.DateTimeFormat('en', CLOCK);
// Swedish is the locale that writes dates as ISO 8601 does.
const instants = new Intl.DateTimeFormat('sv', {
  ...CLOCK,
  year: 'numeric',
  month: '2-digit',
  day: '2-digit',
  fractionalSecondDigits: 3,
});

const BYTE_UNITS = [
  [1024 ** 3, 'GiB'],
  [1024 ** 2, 'MiB'],
  [1024, 'KiB'],
  [1, 'B'],
] as const;
const TIME_UNITS = [
  [86_400_000, 'd'],
  [3_600_000, 'h'],
  [60_000, 'min'],
  [1000, 's'],
  [1, 'ms'],
] as const;

function inUnits(amount: number, units: readonly (readonly [number, string])[]): string {
  const [size, name] = units.find(([unit]) => amount >= unit || unit === 1) ?? [1, ''];
  return `${rounded.format(amount / size)} ${name}`;
}

/** A count that is not known is a dash. */
export const formatCount = (count: number | null | undefined): string =>
  typeof count === 'number' ? counts.format(count) : '–';
export const formatBytes = (bytes: number): string => inUnits(bytes, BYTE_UNITS);
export const formatDuration = (ms: number): string => inUnits(ms, TIME_UNITS);
export const formatTime = (ms: number): string => times.format(ms);
export const formatList = (items: readonly (string | number)[]): string => lists.format(items.map(String));

/** A producer can send any 64-bit timestamp; one that is no date is shown as its number. */
export function formatTimestamp(ms: number): string {
  return ms < 0 || Number.isNaN(new Date(ms).getTime()) ? String(ms) : instants.format(ms).replace(',', '.');
}

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
