import type { Command } from 'commander';
import { UserError } from '../../shared/user-error.ts';
import type { Admin } from '../client/admin/admin.ts';
import type { ConfigChanges, ConfigEntry, ConfigResource, ConfigSource } from '../client/admin/configs.ts';
import type { Task } from '../runtime/task.ts';
import { connectAdmin, declareConnection, type ConnectionOptions } from './support/connection.ts';
import { gatherProperties } from './support/properties.ts';
import { atMostOne, checkFlags, exactlyOne, repeated, type Terminal } from './support/tool.ts';

export interface ConfigsOptions extends ConnectionOptions {
  describe?: true;
  alter?: true;
  entityType?: string;
  entityName?: string;
  entityDefault?: true;
  topic?: string;
  broker?: string;
  brokerDefaults?: true;
  all?: true;
  addConfig?: string[];
  addConfigFile?: string;
  deleteConfig?: string[];
}

/** With no name, it stands for every one of its type. */
type Entity = Pick<ConfigResource, 'type'> & Partial<ConfigResource>;

const ALL_BROKERS = '';
/** A comma within square brackets belongs to the value. */
const COMMA_BETWEEN_SETTINGS = /,(?![^[]*\])/;

export function define(command: Command): void {
  declareConnection(command)
    .option('--describe', 'show the settings that have been changed')
    .option('--alter', 'change settings')
    .option('--entity-type <type>', 'topics or brokers')
    .option('--entity-name <name>', "the topic's name or the broker's id")
    .option('--entity-default', 'the default of all brokers')
    .option('--topic <name>', 'short for --entity-type topics --entity-name')
    .option('--broker <id>', 'short for --entity-type brokers --entity-name')
    .option('--broker-defaults', 'short for --entity-type brokers --entity-default')
    .option('--all', 'show the unchanged settings too')
    .option('--add-config <list>', 'settings to set, as in a=1,b=[x,y]', repeated)
    .option('--add-config-file <file>', 'a properties file of settings to set')
    .option('--delete-config <list>', 'settings to take back to their defaults, as in a,b', repeated);
}

export function* run(options: ConfigsOptions, terminal: Terminal): Task {
  const action = exactlyOne(options, ['describe', 'alter']);
  checkFlags(options, action, {
    all: ['describe'],
    addConfig: ['alter'],
    addConfigFile: ['alter'],
    deleteConfig: ['alter'],
  });
  const { type, name } = entityOf(options);
  if (action === 'describe')
    return yield* describe(yield* connectAdmin(options, terminal), { type, name }, !!options.all, terminal);

  if (name === undefined) throw new UserError('--alter needs --entity-name or --entity-default.');
  const changes = changesOf(options, terminal);
  yield* (yield* connectAdmin(options, terminal)).alterConfigs({ type, name }, changes);
  terminal.print(
    name === ALL_BROKERS
      ? 'Completed updating default config for brokers in the cluster.'
      : `Completed updating config for ${type} ${name}.`,
  );
}

function entityOf(options: ConfigsOptions): Entity {
  const { entityType, entityName, entityDefault, topic, broker, brokerDefaults } = options;
  exactlyOne(options, ['entityType', 'topic', 'broker', 'brokerDefaults']);
  atMostOne(options, ['entityName', 'entityDefault', 'topic', 'broker', 'brokerDefaults']);
  const name = entityName ?? topic ?? broker;
  if (topic !== undefined || entityType === 'topics') {
    if (entityDefault || name === '')
      throw new UserError("A topic needs a name. The topics' defaults are broker settings.");
    return { type: 'topic', name };
  }
  if (entityType !== undefined && entityType !== 'brokers')
    throw new UserError(`The entity type ${entityType} is not supported: use topics or brokers.`);
  if (name !== undefined && !/^\d+$/.test(name)) throw new UserError(`"${name}" is not a broker id.`);
  return { type: 'broker', name: entityDefault || brokerDefaults ? ALL_BROKERS : name };
}

function changesOf(options: ConfigsOptions, terminal: Terminal): ConfigChanges {
  atMostOne(options, ['addConfig', 'addConfigFile']);
  const pairs = options.addConfig?.flatMap((list) => list.split(COMMA_BETWEEN_SETTINGS));
  const added = Object.entries(gatherProperties(terminal, options.addConfigFile, pairs));
  const deleted = options.deleteConfig?.flatMap((list) => list.split(',')) ?? [];
  if (added.length + deleted.length === 0)
    throw new UserError('--alter needs --add-config, --add-config-file or --delete-config.');
  return Object.fromEntries([
    ...deleted.map((name) => [name.trim(), null]),
    ...added.map(([name, value]) => [name, value.trim().replace(/^\[(.*)\]$/, '$1')]),
  ]);
}

function* describe(
  admin: Admin,
  { type, name: wanted }: Entity,
  showsAll: boolean,
  terminal: Terminal,
): Task {
  const names =
    type === 'topic'
      ? (yield* admin.listTopics()).map(({ name }) => name)
      : [...(yield* admin.describeCluster()).brokers.map(({ nodeId }) => String(nodeId)), ALL_BROKERS];
  if (wanted !== undefined && !names.includes(wanted))
    throw new UserError(
      type === 'topic'
        ? `The topic '${wanted}' doesn't exist.`
        : `Broker ${wanted} is not among the live brokers.`,
    );

  for (const name of wanted === undefined ? names : [wanted]) {
    const entries = yield* admin.describeConfigs({ type, name });
    const brokerSource = name === ALL_BROKERS ? 'DYNAMIC_DEFAULT_BROKER_CONFIG' : 'DYNAMIC_BROKER_CONFIG';
    const ownSource: ConfigSource = type === 'topic' ? 'DYNAMIC_TOPIC_CONFIG' : brokerSource;
    terminal.print(
      name === ALL_BROKERS
        ? 'Default configs for brokers in the cluster are:'
        : `${showsAll ? 'All' : 'Dynamic'} configs for ${type} ${name} are:`,
    );
    for (const entry of entries) if (showsAll || entry.source === ownSource) terminal.print(entryLine(entry));
  }
}

function entryLine({ name, value, isSensitive, synonyms }: ConfigEntry): string {
  const levels = synonyms.map((synonym) => `${synonym.source}:${synonym.name}=${synonym.value}`);
  return `  ${name}=${value} sensitive=${isSensitive} synonyms={${levels.join(', ')}}`;
}
