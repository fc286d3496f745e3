import { InvalidSettingError, parseSetting } from '../../shared/settings/parse.ts';
import { LONG_MAX, type Setting } from '../../shared/settings/setting.ts';
import { wordRefusal } from '../refusals/translate.ts';
import { formatBytes, formatDuration } from '../ui/format.ts';
import type { Tone } from '../ui/tone.ts';
import { t } from './words.ts';

export interface SettingLabel {
  text: string;
  meaning: string;
  tone: Tone;
}

/** Where a setting, or the value that it has, departs from today's Kafka. */
export function labelsOf(name: string, setting: Setting, value: string): SettingLabel[] {
  const labels: (SettingLabel | false | undefined)[] = [
    setting.labOnly && { ...t.labOnly, tone: 'cold' },
    setting.inert && { ...t.inert, tone: 'neutral' },
    name === 'lab.replica.truncation' && value === 'high-watermark' && { ...t.historic, tone: 'warn' },
    setting.kafkaMin !== undefined &&
      Number(value) < setting.kafkaMin && { ...t.belowMinimum(setting.kafkaMin), tone: 'warn' },
  ];
  return labels.filter((label) => !!label);
}

/** The engine's own reason for refusing the value, if it would. */
export function problemWith(name: string, setting: Setting, value: string): string | undefined {
  try {
    parseSetting(name, setting, value);
    return undefined;
  } catch (error) {
    if (error instanceof InvalidSettingError) return wordRefusal(error.message);
    throw error;
  }
}

/** A long number in units that people read, such as `7 d` for 604800000. */
export function inPlainUnits(name: string, value: string): string | undefined {
  const number = Number(value);
  if (number >= LONG_MAX) return t.noLimit;
  if (!(number >= 1000)) return undefined;
  if (name.endsWith('.ms')) return formatDuration(number);
  return /\.(bytes|size|memory)$/.test(name) ? formatBytes(number) : undefined;
}
