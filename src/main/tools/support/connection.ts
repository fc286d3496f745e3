import type { Command } from 'commander';
import { ADMIN_SETTINGS } from '../../../shared/settings/client.ts';
import type { Overrides, SettingsTable } from '../../../shared/settings/setting.ts';
import { Admin } from '../../client/admin/admin.ts';
import type { Task } from '../../runtime/task.ts';
import { clientProperties } from './security.ts';
import { required, type Terminal } from './tool.ts';

export interface ConnectionOptions {
  bootstrapServer?: string;
  commandConfig?: string;
  commandProperty?: string[];
}

/** A wrong address is the commonest mistake, and should not take the minute that a call may. */
const FIRST_CONTACT_MS = 10_000;
/** Short enough to get past a frozen broker, to the next address, within that time. */
const QUICK_SETUP = { 'socket.connection.setup.timeout.ms': '3000' };

export function declareConnection(command: Command): Command {
  return command
    .option(
      '--bootstrap-server <host:port>',
      'the brokers to connect to, with commas between them (required)',
    )
    .option('--command-config <file>', 'a properties file of client settings');
}

/** The client settings that the user gave, of those in the table. */
export function clientSettings(
  options: ConnectionOptions,
  terminal: Terminal,
  table: SettingsTable,
): Overrides {
  const servers = required(options.bootstrapServer, '--bootstrap-server');
  const given = clientProperties(terminal, table, options.commandConfig, options.commandProperty);
  return { ...QUICK_SETUP, ...given, 'bootstrap.servers': servers };
}

/** Throws, naming the address, unless a broker answers soon. */
export function* reach(terminal: Terminal, settings: Overrides): Task<Admin> {
  const {
    'bootstrap.servers': servers = '',
    'default.api.timeout.ms': timeoutMs = String(FIRST_CONTACT_MS),
  } = settings;
  const admin = new Admin(terminal.environment, {
    ...QUICK_SETUP,
    'bootstrap.servers': servers,
    'default.api.timeout.ms': timeoutMs,
  });
  yield* admin.describeCluster();
  return admin;
}

export function* connectAdmin(
  options: ConnectionOptions,
  terminal: Terminal,
  overrides?: Overrides,
): Task<Admin> {
  const settings = {
    'client.id': 'adminclient-1',
    ...clientSettings(options, terminal, ADMIN_SETTINGS),
    ...overrides,
  };
  (yield* reach(terminal, settings)).close();
  return new Admin(terminal.environment, settings);
}
