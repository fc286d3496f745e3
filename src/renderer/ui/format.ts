import { formatDurationIn, formatListIn } from '../../shared/format.ts';
import { language } from '../language.ts';

export { capitalised, formatBytes, formatCount, plural } from '../../shared/format.ts';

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

export const formatDuration = (ms: number): string => formatDurationIn(language.value, ms);
export const formatList = (items: readonly (string | number)[]): string =>
  formatListIn(language.value, items);
export const formatTime = (ms: number): string => times.format(ms);

/** A producer can send any 64-bit timestamp; one that is no date is shown as its number. */
export function formatTimestamp(ms: number): string {
  return ms < 0 || Number.isNaN(new Date(ms).getTime()) ? String(ms) : instants.format(ms).replace(',', '.');
}

export const formatTimestampToSecond = (ms: number): string => formatTimestamp(ms).replace(/\.\d+$/, '');
