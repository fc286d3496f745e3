import type { Command } from 'commander';
import * as header from '../protocol/records/batch.ts';
import { readMarker } from '../protocol/records/marker.ts';
import { readRecords } from '../protocol/records/reader.ts';
import type { Task } from '../runtime/task.ts';
import { required, type Terminal } from './support/tool.ts';

interface DumpOptions {
  files?: string;
  printDataLog?: true;
  deepIteration?: true;
}

/** A terminal that belongs to one cluster, and can look into its brokers' logs. */
export interface ClusterTerminal extends Terminal {
  /** The batches of the segment that the path names, some at a time. */
  openSegment(path: string): { baseOffset: number; reads: Iterable<Buffer[]> };
}

export function define(command: Command): void {
  command
    .option('--files <list>', 'segments, as in orders-0/00000000000000000000.log, with commas between them')
    .option('--deep-iteration', 'show the records of each batch')
    .option('--print-data-log', 'show their keys and values too');
}

export function* run(options: DumpOptions, terminal: ClusterTerminal): Task {
  for (const path of required(options.files, '--files').split(',')) {
    const { baseOffset, reads } = terminal.openSegment(path);
    terminal.print(`Dumping ${path}\nLog starting offset: ${baseOffset}`);
    let position = 0;
    for (const batches of reads) {
      const lines = batches.flatMap((batch) => {
        const line = batchLine(batch, position);
        position += batch.length;
        return options.printDataLog || options.deepIteration ? [line, ...recordLines(batch, options)] : line;
      });
      yield* terminal.write(Buffer.from(lines.map((line) => `${line}\n`).join('')));
    }
  }
}

const fields = (values: object): string =>
  Object.entries(values)
    .map(([name, value]) => `${name}: ${value}`)
    .join(' ');

const timeNameOf = (batch: Buffer): string =>
  header.isLogAppendTime(batch) ? 'LogAppendTime' : 'CreateTime';

function batchLine(batch: Buffer, position: number): string {
  const horizonMs = header.deleteHorizonOf(batch);
  return fields({
    baseOffset: header.baseOffsetOf(batch),
    lastOffset: header.lastOffsetOf(batch),
    count: header.recordCountOf(batch),
    baseSequence: header.baseSequenceOf(batch),
    lastSequence: header.lastSequenceOf(batch),
    producerId: header.producerIdOf(batch),
    producerEpoch: header.producerEpochOf(batch),
    partitionLeaderEpoch: header.leaderEpochOf(batch),
    isTransactional: header.isTransactional(batch),
    isControl: header.isControl(batch),
    deleteHorizonMs: horizonMs === undefined ? 'OptionalLong.empty' : `OptionalLong[${horizonMs}]`,
    position,
    [timeNameOf(batch)]: header.maxTimestampOf(batch),
    size: batch.length,
    magic: header.magicOf(batch),
    compresscodec: header.codecOf(batch),
    crc: batch.readUInt32BE(header.Position.crc),
    isvalid: header.hasValidCrc(batch),
  });
}

function recordLines(batch: Buffer, { printDataLog }: DumpOptions): string[] {
  const marker = header.isControl(batch) && readMarker(batch);
  const baseSequence = header.baseSequenceOf(batch);
  return readRecords(batch).map(({ offset, timestampMs, key, value, headers }) => {
    const content = marker
      ? { endTxnMarker: marker.committed ? 'COMMIT' : 'ABORT', coordinatorEpoch: marker.coordinatorEpoch }
      : printDataLog && { ...(key && { key }), ...(value && { payload: value }) };
    return `| ${fields({
      offset,
      [timeNameOf(batch)]: timestampMs,
      keySize: key?.length ?? -1,
      valueSize: value?.length ?? -1,
      sequence: baseSequence < 0 ? -1 : (baseSequence + offset - header.baseOffsetOf(batch)) % 2 ** 31,
      headerKeys: `[${headers.map(({ key }) => key)}]`,
      ...content,
    })}`;
  });
}
