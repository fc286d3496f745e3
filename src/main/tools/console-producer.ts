import { Option, type Command } from 'commander';
import { PRODUCER_SETTINGS } from '../../shared/settings/producer.ts';
import type { Overrides } from '../../shared/settings/setting.ts';
import { UserError } from '../../shared/user-error.ts';
import { Producer } from '../client/producer/producer.ts';
import { start, type Task } from '../runtime/task.ts';
import { lineParser, lineSplitter } from './console/line-reader.ts';
import { reach, clientSettings, declareConnection, type ConnectionOptions } from './support/connection.ts';
import { gatherProperties } from './support/properties.ts';
import { declareFormerNames, flagOf, repeated, required, type Terminal } from './support/tool.ts';

/** The flags that stand for one producer setting each. */
const SETTING_FLAGS = {
  requestRequiredAcks: 'acks',
  batchSize: 'batch.size',
  timeout: 'linger.ms',
  messageSendMaxRetries: 'retries',
  retryBackoffMs: 'retry.backoff.ms',
  requestTimeoutMs: 'request.timeout.ms',
  metadataExpiryMs: 'metadata.max.age.ms',
  maxBlockMs: 'max.block.ms',
  maxMemoryBytes: 'buffer.memory',
} as const;

export interface ConsoleProducerOptions
  extends ConnectionOptions, Partial<Record<keyof typeof SETTING_FLAGS, string>> {
  topic?: string;
  sync?: true;
  compressionCodec?: string;
  readerConfig?: string;
  readerProperty?: string[];
}

/** How long the records that were read may still take after an interrupt. */
const INTERRUPT_GRACE_MS = 5_000;

export const FORMER_NAMES = {
  '--producer-property': '--command-property',
  '--producer.config': '--command-config',
  '--property': '--reader-property',
  '--max-partition-memory-bytes': '--batch-size',
};

export function define(command: Command): void {
  declareConnection(command)
    .option('--topic <name>', 'the topic to write to (required)')
    .option('--command-property <name=value>', 'a producer setting', repeated)
    .option(
      '--reader-property <name=value>',
      'how lines are read: parse.key, key.separator, parse.headers, null.marker...',
      repeated,
    )
    .option('--reader-config <file>', 'a properties file of the same')
    .option('--sync', 'wait for each record before sending the next')
    .addOption(new Option('--compression-codec [codec]', 'none, gzip, snappy, lz4 or zstd').preset('gzip'));
  for (const [name, setting] of Object.entries(SETTING_FLAGS))
    command.option(`${flagOf(name)} <value>`, `sets ${setting}`);
  declareFormerNames(command, FORMER_NAMES);
}

/** Sends each line as a record. It stops reading at the first line that is bad or could not be delivered. */
export function* run(options: ConsoleProducerOptions, terminal: Terminal): Task {
  const parse = lineParser(
    required(options.topic, '--topic'),
    gatherProperties(terminal, options.readerConfig, options.readerProperty),
    terminal,
  );
  const settings = settingsOf(options, terminal);
  const producer = new Producer(terminal.environment, settings);
  const split = lineSplitter(producer.settings['max.request.size']);
  (yield* reach(terminal, settings)).close();

  const progress = { read: 0, delivered: 0, failure: undefined as string | undefined, isInterrupted: false };
  terminal.onInterrupt(() => {
    if (!progress.isInterrupted)
      terminal.environment.process.after(INTERRUPT_GRACE_MS, () => start(producer.close(0)));
    progress.isInterrupted = true;
  });
  function* send(lines: readonly string[]): Task {
    for (const line of lines) {
      if (progress.failure !== undefined) return;
      const lineNumber = ++progress.read;
      const record = parse(line, lineNumber);
      if (!record) continue;
      producer.send(record, (_, error) => {
        if (!error) return void progress.delivered++;
        progress.failure ??= `Line ${lineNumber} was not acknowledged. ${error.message}`;
        terminal.endInput();
      });
      if (options.sync) yield* producer.flush();
    }
    yield* producer.ready();
  }

  try {
    for (
      let bytes;
      progress.failure === undefined && !progress.isInterrupted && (bytes = yield* terminal.read());
    )
      yield* send(split(bytes));
    // An interrupt may have cut the last line short.
    if (!progress.isInterrupted) yield* send(split(undefined));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    progress.failure ??= error.message;
  }
  yield* producer.close();
  if (progress.failure !== undefined)
    throw new UserError(`${progress.failure} Records written: ${progress.delivered}.`);
}

function settingsOf(options: ConsoleProducerOptions, terminal: Terminal): Overrides {
  const flags = Object.entries({ ...SETTING_FLAGS, compressionCodec: 'compression.type' }).flatMap(
    ([name, setting]) => {
      const value = options[name as keyof typeof SETTING_FLAGS | 'compressionCodec'];
      return value === undefined ? [] : [[setting, value]];
    },
  );
  return {
    'client.id': 'console-producer',
    ...clientSettings(options, terminal, PRODUCER_SETTINGS),
    ...Object.fromEntries(flags),
  };
}
