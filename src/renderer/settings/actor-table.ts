import type { SettingsTable } from '../../shared/settings/setting.ts';

/** The workbench sets these itself, from an actor's name and from the fields of its form. */
const DECIDED = ['bootstrap.servers', 'client.id', 'group.id', 'enable.auto.commit'];

export function actorTable(table: SettingsTable): SettingsTable {
  return Object.fromEntries(Object.entries(table).filter(([name]) => !DECIDED.includes(name)));
}
