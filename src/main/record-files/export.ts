import { setImmediate } from 'node:timers/promises';
import type { ExportOptions, ExportResult } from '../../shared/api/record-files.ts';
import type { PartitionRange } from '../../shared/records.ts';
import { ByteWriter } from '../protocol/bytes/byte-writer.ts';
import { baseOffsetOf, isControl } from '../protocol/records/batch.ts';
import type { Job } from '../runtime/job.ts';
import type { Task } from '../runtime/task.ts';
import { Matcher } from '../world/records/filter.ts';
import { clamp, recordsIn, type BatchSource, type PartitionSource } from '../world/records/source.ts';
import { settle } from './settle.ts';
import { WRITERS, type Writer } from './writer.ts';

const READ_BYTES = 1024 * 1024;
/** Without it, a spreadsheet reads a CSV in the system's old code page. */
const BYTE_ORDER_MARK = Buffer.from('\uFEFF');

type Range = Required<PartitionRange>;

/** One export: what a read_committed consumer would get, up to the ends that the partitions had at its start. */
export class Export {
  readonly result: ExportResult = { records: 0, unstableOffsets: 0, deletedOffsets: 0 };
  readonly #batches: BatchSource;
  readonly #options: ExportOptions;
  readonly #writer: Writer;
  readonly #matcher: Matcher | undefined;

  constructor(batches: BatchSource, options: ExportOptions) {
    this.#batches = batches;
    this.#options = options;
    this.#writer = WRITERS[options.format];
    this.#matcher = options.filter && new Matcher(options.topic, options.filter);
  }

  async *file(job: Job): AsyncIterable<Buffer> {
    if (this.#options.format === 'csv') yield BYTE_ORDER_MARK;
    yield* this.chunks(job);
  }

  async *chunks({ signal, report }: Job): AsyncIterable<Buffer> {
    const ranges = await settle(this.#ranges(), signal);
    const total = ranges.reduce((sum, { startOffset, endOffset }) => sum + endOffset - startOffset, 0);
    let done = 0;
    yield Buffer.from(this.#writer.heading);
    for (const range of ranges) {
      for (let { startOffset } = range; startOffset < range.endOffset;) {
        // Lines that waited as strings would outlive the young generation.
        const out = new ByteWriter();
        const reached = await settle(this.#read({ ...range, startOffset }, out), signal);
        report((done += reached - startOffset), total);
        startOffset = reached;
        yield out.toBuffer();
        // Reading a lab's files never waits, and its brokers need their turn.
        await setImmediate();
      }
    }
  }

  *#ranges(): Task<Range[]> {
    const { topic, ranges } = this.#options;
    const wanted: readonly PartitionRange[] =
      ranges ??
      Array.from({ length: yield* this.#batches.partitionCount(topic) }, (_, partition) => ({ partition }));
    const resolved: Range[] = [];
    for (const { partition, startOffset = 0, endOffset = Infinity } of wanted) {
      const source = yield* this.#batches.open(topic, partition);
      resolved.push({
        partition,
        startOffset: clamp(source, startOffset),
        endOffset: clamp(source, endOffset),
      });
    }
    return resolved.filter(({ startOffset, endOffset }) => startOffset < endOffset);
  }

  /** Returns the offset that it got to. The partition is opened anew, as its leader and its ends may have moved. */
  *#read({ partition, ...wanted }: Range, out: ByteWriter): Task<number> {
    const source: PartitionSource = yield* this.#batches.open(this.#options.topic, partition);
    const { startOffset } = wanted;
    if (startOffset < source.startOffset || startOffset >= source.endOffset) {
      const reached = Math.min(
        wanted.endOffset,
        startOffset < source.startOffset ? source.startOffset : Infinity,
      );
      this.result.deletedOffsets += reached - startOffset;
      return reached;
    }
    const range = { startOffset, endOffset: clamp(source, wanted.endOffset) };
    const { batches, nextOffset, isDeleted } = yield* source.read(startOffset, READ_BYTES);
    for (const batch of batches) {
      if (batch.fate === 'open') {
        const held = wanted.endOffset - Math.max(startOffset, baseOffsetOf(batch.bytes));
        this.result.unstableOffsets += Math.max(0, held);
        return wanted.endOffset;
      }
      if (batch.fate === 'aborted' || isControl(batch.bytes)) continue;
      for (const record of recordsIn(batch, range)) {
        if (this.#matcher && !this.#matcher.matches(record)) continue;
        const line = this.#writer.line(partition, record);
        out.text(line, Buffer.byteLength(line));
        this.result.records++;
      }
    }
    const reached = Math.min(nextOffset, range.endOffset);
    if (isDeleted) this.result.deletedOffsets += reached - startOffset;
    return reached;
  }
}
