import { UserError } from '../user-error.ts';
import {
  LONG_MAX,
  type Overrides,
  type Setting,
  type SettingsTable,
  type SettingValue,
  type ValuesOf,
} from './setting.ts';

const BITS = { short: 16, int: 32, long: 64 };

export class InvalidSettingError extends UserError {}

/** Reads a value as Kafka does: trimmed, with booleans in any letter case. */
export function parseSetting(name: string, setting: Setting, given: string): SettingValue {
  const refuse = (reason: string, shown = given): never => {
    throw new InvalidSettingError(`Invalid value ${shown} for configuration ${name}: ${reason}`);
  };
  const chosen = (item: string): string =>
    setting.choices?.includes(item) === false
      ? refuse(`String must be one of: ${setting.choices.join(', ')}`)
      : item;
  const value = given.trim();

  switch (setting.type) {
    case 'boolean':
      if (!/^(true|false)$/i.test(value)) refuse('Expected value to be either true or false');
      return value.toLowerCase() === 'true';
    case 'string':
      return chosen(value);
    case 'list': {
      const items = value === '' ? [] : value.split(',').map((item) => chosen(item.trim()));
      if (setting.format?.pattern.test(String(items)) === false)
        refuse(`${name} must be ${setting.format.words}`, `[${items.join(', ')}]`);
      return items;
    }
    default: {
      const number = Number(value);
      const wellFormed =
        setting.type === 'double'
          ? value !== '' && Number.isFinite(number)
          : /^[+-]?\d{1,20}$/.test(value) &&
            BigInt.asIntN(BITS[setting.type], BigInt(value)) === BigInt(value);
      if (!wellFormed) refuse(`Not a number of type ${setting.type.toUpperCase()}`);
      if (number < (setting.min ?? -Infinity)) refuse(`Value must be at least ${setting.min}`);
      if (number > (setting.max ?? Infinity)) refuse(`Value must be no more than ${setting.max}`);
      return Math.min(number, LONG_MAX);
    }
  }
}

export function settingNamed(table: SettingsTable, name: string): Setting | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** The table's defaults with the overrides applied. `kind` names the table in an error, as in "topic". */
export function resolveSettings<Table extends SettingsTable>(
  kind: string,
  table: Table,
  overrides: Overrides,
): ValuesOf<Table> {
  const values = Object.fromEntries(Object.entries(table).map(([name, setting]) => [name, setting.default]));
  for (const [name, given] of Object.entries(overrides)) {
    const setting = settingNamed(table, name);
    if (!setting) throw new InvalidSettingError(`Unknown ${kind} config name: ${name}`);
    values[name] = parseSetting(name, setting, given);
  }
  return values as ValuesOf<Table>;
}
