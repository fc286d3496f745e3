import type { SettingsTable } from '../../shared/settings/setting.ts';

/** Whether a form may change a field of its spec. A lab keeps some closed. */
export type Allows = (...field: string[]) => boolean;

export function openSettings(table: SettingsTable, allows: Allows): SettingsTable {
  return Object.fromEntries(Object.entries(table).filter(([name]) => allows('settings', name)));
}
