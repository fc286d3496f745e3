import { UserError } from '../../../shared/user-error.ts';
import type { ConsumerRecord } from '../../client/consumer/record.ts';
import { isTrue, withDefaults, type Properties } from '../support/properties.ts';
import type { Terminal } from '../support/tool.ts';

const DEFAULTS = {
  'print.timestamp': 'false',
  'print.partition': 'false',
  'print.offset': 'false',
  'print.epoch': 'false',
  'print.headers': 'false',
  'print.key': 'false',
  'print.value': 'true',
  'key.separator': '\t',
  'line.separator': '\n',
  'headers.separator': ',',
  'null.literal': 'null',
  'key.deserializer': 'StringDeserializer',
  'value.deserializer': 'StringDeserializer',
  'headers.deserializer': 'StringDeserializer',
};

type Deserializer = (bytes: Buffer) => Buffer;

function numeric(sizeBytes: number, read: (bytes: Buffer) => string | number | bigint): Deserializer {
  return (bytes) => {
    if (bytes.length === sizeBytes) return Buffer.from(String(read(bytes)));
    throw new UserError(`The deserializer takes ${sizeBytes} bytes, but got ${bytes.length}.`);
  };
}

/** By the names of Java's classes, without their package. */
const DESERIALIZERS = new Map<string, Deserializer>([
  ['StringDeserializer', (bytes) => bytes],
  ['ShortDeserializer', numeric(2, (bytes) => bytes.readInt16BE())],
  ['IntegerDeserializer', numeric(4, (bytes) => bytes.readInt32BE())],
  ['LongDeserializer', numeric(8, (bytes) => bytes.readBigInt64BE())],
  ['DoubleDeserializer', numeric(8, (bytes) => String(bytes.readDoubleBE()).replace(/^-?\d+$/, '$&.0'))],
]);

/** Kafka's `DefaultMessageFormatter`. It returns the pieces of a record's line. */
export function recordFormatter(given: Properties, terminal: Terminal): (record: ConsumerRecord) => Buffer[] {
  const settings = withDefaults(terminal, DEFAULTS, given);
  const between = Buffer.from(settings['key.separator']);
  const betweenHeaders = Buffer.from(settings['headers.separator']);
  const end = Buffer.from(settings['line.separator']);
  const nothing = Buffer.from(settings['null.literal']);
  const deserializer = (className: string): ((bytes: Buffer | null) => Buffer) => {
    const deserialize = DESERIALIZERS.get(className.trim().replace(/^.*\./, ''));
    if (deserialize) return (bytes) => (bytes ? deserialize(bytes) : nothing);
    throw new UserError(`${className} is not supported. Use one of ${[...DESERIALIZERS.keys()].join(', ')}.`);
  };
  const showKey = deserializer(settings['key.deserializer']);
  const showValue = deserializer(settings['value.deserializer']);
  const showHeader = deserializer(settings['headers.deserializer']);
  const showHeaders = ({ headers }: ConsumerRecord): Buffer =>
    headers.length === 0
      ? Buffer.from('NO_HEADERS')
      : Buffer.concat(
          headers
            .flatMap(({ key, value }) => [betweenHeaders, Buffer.from(`${key}:`), showHeader(value)])
            .slice(1),
        );

  const columns: [keyof typeof DEFAULTS, (record: ConsumerRecord) => Buffer][] = [
    ['print.timestamp', ({ timestampType, timestampMs }) => Buffer.from(`${timestampType}:${timestampMs}`)],
    ['print.partition', ({ partition }) => Buffer.from(`Partition:${partition}`)],
    ['print.offset', ({ offset }) => Buffer.from(`Offset:${offset}`)],
    ['print.epoch', ({ leaderEpoch }) => Buffer.from(`Epoch:${leaderEpoch}`)],
    ['print.headers', showHeaders],
    ['print.key', ({ key }) => showKey(key)],
    ['print.value', ({ value }) => showValue(value)],
  ];
  const shown = columns.filter(([name]) => isTrue(settings[name])).map(([, show]) => show);
  return (record) => {
    const pieces: Buffer[] = [];
    for (const show of shown) pieces.push(show(record), show === shown.at(-1) ? end : between);
    return pieces;
  };
}
