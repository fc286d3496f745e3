export const MIB = 1024 * 1024;

/** Stands for Java's Long.MAX_VALUE, which a JavaScript number cannot hold. */
export const LONG_MAX = Number.MAX_SAFE_INTEGER;
export const INT_MAX = 2 ** 31 - 1;

const LONG_MAX_TEXT = '9223372036854775807';

export type SettingType = 'boolean' | 'string' | 'short' | 'int' | 'long' | 'double' | 'list';
export type SettingValue = boolean | string | number | readonly string[];

/** One row of a settings table, which drives validation, DescribeConfigs, the forms and the docs. */
export interface Setting<T extends SettingValue = SettingValue> {
  readonly type: SettingType;
  readonly default: T;
  readonly meaning: string;
  readonly min?: number;
  readonly max?: number;
  readonly choices?: readonly string[];
  /** Kafka refuses values below this. The lab takes them, so that a lesson fits on a screen. */
  readonly kafkaMin?: number;
  /** Accepted and reported, because tools set it, but it changes nothing here. */
  readonly inert?: boolean;
  /** Brokerlab's own: Kafka has no such setting. */
  readonly labOnly?: boolean;
  /** A broker setting that can change while the broker runs. */
  readonly dynamic?: boolean;
  /** For a topic setting: the broker setting that gives its default. */
  readonly brokerName?: string;
  /** Kafka's brokers report no value for it until one is given. */
  readonly unsetByDefault?: boolean;
  /** For a list: what its text must match, and those words for it. */
  readonly format?: { readonly pattern: RegExp; readonly words: string };
}

export type SettingsTable = Readonly<Record<string, Setting>>;
export type ValuesOf<Table extends SettingsTable> = {
  readonly [Name in keyof Table]: Table[Name]['default'];
};
/** Settings as users give them and as Kafka stores them: text by name. */
export type Overrides = Readonly<Record<string, string>>;

type Details = Omit<Setting, 'type' | 'default' | 'meaning'>;

const numeric =
  (type: SettingType, range: Details) =>
  (value: number, meaning: string, details?: Details): Setting<number> => ({
    type,
    default: value,
    meaning,
    ...range,
    ...details,
  });

export const short = numeric('short', { min: 1, max: 2 ** 15 - 1 });
export const int = numeric('int', { min: 0, max: INT_MAX });
export const long = numeric('long', { min: 0 });
export const double = numeric('double', { min: 0, max: 1 });

export function flag(value: boolean, meaning: string, details?: Details): Setting<boolean> {
  return { type: 'boolean', default: value, meaning, ...details };
}

export function text(value: string, meaning: string, details?: Details): Setting<string> {
  return { type: 'string', default: value, meaning, ...details };
}

/** Unless another is named, the first choice is the default. */
export function oneOf<const T extends string>(
  choices: readonly [T, ...T[]],
  meaning: string,
  details?: Details & { default?: NoInfer<T> },
): Setting<T> {
  return { type: 'string', default: choices[0], choices, meaning, ...details };
}

export function list(
  value: readonly string[],
  meaning: string,
  details?: Details,
): Setting<readonly string[]> {
  return { type: 'list', default: value, meaning, ...details };
}

export function formatSetting(value: SettingValue): string {
  return value === LONG_MAX ? LONG_MAX_TEXT : String(value);
}
