import type { Command } from 'commander';
import { CONSUMER_SETTINGS } from '../../shared/settings/consumer.ts';
import type { Overrides } from '../../shared/settings/setting.ts';
import { UserError } from '../../shared/user-error.ts';
import type { Admin } from '../client/admin/admin.ts';
import { Consumer } from '../client/consumer/consumer.ts';
import type { ConsumerRecord } from '../client/consumer/record.ts';
import { partitionName } from '../../shared/topic-partition.ts';
import type { Task } from '../runtime/task.ts';
import { wholeNumber } from './support/arguments.ts';
import { recordFormatter } from './console/formatter.ts';
import { reach, clientSettings, declareConnection, type ConnectionOptions } from './support/connection.ts';
import { gatherProperties } from './support/properties.ts';
import {
  atMostOne,
  declareFormerNames,
  exactlyOne,
  repeated,
  required,
  type Terminal,
} from './support/tool.ts';

export interface ConsoleConsumerOptions extends ConnectionOptions {
  topic?: string;
  include?: string;
  partition?: number;
  offset?: string;
  group?: string;
  fromBeginning?: true;
  maxMessages?: number;
  timeoutMs?: number;
  isolationLevel?: string;
  formatter?: string;
  formatterConfig?: string;
  formatterProperty?: string[];
  keyDeserializer?: string;
  valueDeserializer?: string;
  skipMessageOnError?: true;
}

export const FORMER_NAMES = {
  '--consumer-property': '--command-property',
  '--consumer.config': '--command-config',
  '--property': '--formatter-property',
};

export function define(command: Command): void {
  declareConnection(command)
    .option('--topic <name>', 'the topic to read')
    .option('--include <regex>', 'the topics to read')
    .option('--partition <number>', 'read this partition alone, outside any group', wholeNumber)
    .option('--offset <offset>', 'where to start in that partition: a number, earliest or latest')
    .option('--group <id>', 'the group to join and commit to')
    .option('--from-beginning', 'start at the earliest record, unless the group has an offset')
    .option('--max-messages <count>', 'stop after this many records', wholeNumber)
    .option('--timeout-ms <ms>', 'stop once no record has come for this long', wholeNumber)
    .option('--isolation-level <level>', 'read_uncommitted or read_committed')
    .option('--command-property <name=value>', 'a consumer setting', repeated)
    .option(
      '--formatter-property <name=value>',
      'what is printed: print.key, print.offset, key.separator...',
      repeated,
    )
    .option('--formatter-config <file>', 'a properties file of the same')
    .option('--formatter <class>', "only Kafka's DefaultMessageFormatter")
    .option('--key-deserializer <class>', 'such as LongDeserializer')
    .option('--value-deserializer <class>', 'such as LongDeserializer')
    .option('--skip-message-on-error', 'go on past a record that cannot be deserialized');
  declareFormerNames(command, FORMER_NAMES);
}

/** Prints records. A group's offsets never pass a record that was not printed. */
export function* run(options: ConsoleConsumerOptions, terminal: Terminal): Task {
  const { maxMessages = Infinity, timeoutMs = Infinity } = options;
  const format = formatterOf(options, terminal);
  const settings = settingsOf(options, terminal);
  const consumer = new Consumer(terminal.environment, settings);
  yield* checkPartition(yield* reach(terminal, settings), options);
  attach(consumer, options, terminal);
  terminal.onInterrupt(() => consumer.wakeup());

  let count = 0;
  try {
    while (count < maxMessages) {
      const records = yield* consumer.poll(timeoutMs);
      if (records.length === 0) break;
      const pieces: Buffer[] = [];
      const before = count;
      try {
        for (const record of records.slice(0, maxMessages - count)) {
          pieces.push(...format(record));
          count++;
        }
      } finally {
        rewind(consumer, records.slice(count - before));
        yield* terminal.write(Buffer.concat(pieces));
      }
    }
  } finally {
    yield* consumer.close();
    terminal.warn(`Processed a total of ${count} messages`);
  }
}

/** The consumer would wait in silence for a partition that does not exist. */
function* checkPartition(admin: Admin, { topic = '', partition }: ConsoleConsumerOptions): Task {
  if (partition === undefined) return;
  const [described] = yield* admin.describeTopics([topic]);
  if (!described?.partitions[partition])
    throw new UserError(`The topic ${topic} has no partition ${partition}.`);
}

function rewind(consumer: Consumer, unprinted: readonly ConsumerRecord[]): void {
  for (const [first] of Map.groupBy(unprinted, partitionName).values())
    if (first) consumer.seek({ topic: first.topic, partition: first.partition, offset: first.offset });
}

function formatterOf(
  options: ConsoleConsumerOptions,
  terminal: Terminal,
): (record: ConsumerRecord) => Buffer[] {
  const { formatter, keyDeserializer, valueDeserializer } = options;
  if (formatter !== undefined && !formatter.endsWith('DefaultMessageFormatter'))
    throw new UserError(`The formatter ${formatter} is not supported: only DefaultMessageFormatter is.`);
  const given = gatherProperties(terminal, options.formatterConfig, options.formatterProperty);
  if (keyDeserializer) given['key.deserializer'] = keyDeserializer;
  if (valueDeserializer) given['value.deserializer'] = valueDeserializer;
  const format = recordFormatter(given, terminal);
  return (record) => {
    try {
      return format(record);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const message = `Offset ${record.offset} of ${partitionName(record)} cannot be shown. ${error.message}`;
      if (!options.skipMessageOnError) throw new UserError(message);
      terminal.warn(message);
      return [];
    }
  };
}

function settingsOf(options: ConsoleConsumerOptions, terminal: Terminal): Overrides {
  exactlyOne(options, ['topic', 'include']);
  atMostOne(options, ['partition', 'include']);
  atMostOne(options, ['partition', 'group']);
  atMostOne(options, ['offset', 'fromBeginning']);
  if (options.offset !== undefined) required(options.partition, '--partition');

  const given = clientSettings(options, terminal, CONSUMER_SETTINGS);
  const flags = {
    'group.id': options.group,
    'auto.offset.reset': options.fromBeginning && 'earliest',
    'isolation.level': options.isolationLevel,
  };
  const settings: Record<string, string> = { 'client.id': 'console-consumer', ...given };
  for (const [name, value] of Object.entries(flags)) {
    if (value === undefined) continue;
    if ((given[name] ?? value) !== value)
      throw new UserError(`The flags ask for ${name}=${value}, but the properties say ${given[name]}.`);
    settings[name] = value;
  }
  if (settings['group.id'] || options.partition !== undefined) return settings;
  // A group that nobody will use again needs no offsets.
  return {
    'enable.auto.commit': 'false',
    ...settings,
    'group.id': `console-consumer-${terminal.environment.random.below(100_000)}`,
  };
}

function attach(
  consumer: Consumer,
  { topic = '', include, partition, fromBeginning, ...options }: ConsoleConsumerOptions,
  terminal: Terminal,
): void {
  if (partition === undefined)
    return consumer.subscribe(include === undefined ? [topic] : terminal.matcher(include));
  const offset = options.offset?.toLowerCase() ?? (fromBeginning ? 'earliest' : 'latest');
  consumer.assign([{ topic, partition }]);
  if (offset === 'earliest') consumer.seekToBeginning();
  else if (offset === 'latest') consumer.seekToEnd();
  else if (/^\d+$/.test(offset)) consumer.seek({ topic, partition, offset: Number(offset) });
  else throw new UserError(`"${options.offset}" is not an offset. Give a whole number, earliest or latest.`);
}
