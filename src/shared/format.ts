import type { Bilingual, Language } from './words.ts';

/** Each unit's size, largest first. */
type Units = readonly (readonly [number, Bilingual])[];

const BYTE_UNITS: Units = ['GiB', 'MiB', 'KiB', 'B'].map((name, index) => [
  1024 ** (3 - index),
  { en: name, zh: name },
]);
const TIME_UNITS: Units = [
  [86_400_000, { en: 'd', zh: '天' }],
  [3_600_000, { en: 'h', zh: '小时' }],
  [60_000, { en: 'min', zh: '分钟' }],
  [1000, { en: 's', zh: '秒' }],
  [1, { en: 'ms', zh: '毫秒' }],
];

function inUnits(amount: number, units: Units, language: Language): string {
  const [size, name] = units.find(([unit]) => amount >= unit || unit === 1) ?? [1];
  return `${formatCount(Math.round((amount / size) * 10) / 10)} ${name?.[language]}`;
}

/** Both languages group digits alike. A count that is not known is a dash. */
export const formatCount = (count: number | null | undefined): string => count?.toLocaleString('en') ?? '–';
export const formatBytes = (bytes: number): string => inUnits(bytes, BYTE_UNITS, 'en');
export const formatDurationIn = (language: Language, ms: number): string => inUnits(ms, TIME_UNITS, language);

export function formatListIn(language: Language, items: readonly (string | number)[]): string {
  if (language === 'zh') return items.join('、');
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

/** For English sentences only. */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Chinese takes a space where it meets Latin text, and none within itself. */
export const spaced = (text: string): string => text.replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, '');
