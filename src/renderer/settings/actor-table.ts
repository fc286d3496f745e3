import type { SettingsTable } from '../../shared/settings/setting.ts';

/** The workbench decides these, mostly from an actor's name and the fields of its form. */
const DECIDED = ['bootstrap.servers', 'client.id', 'group.id', 'enable.auto.commit', 'transactional.id'];

export function actorTable(table: SettingsTable): SettingsTable {
  return Object.fromEntries(Object.entries(table).filter(([name]) => !DECIDED.includes(name)));
}
