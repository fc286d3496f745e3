import type { PipelinePreview, PreviewRow } from '../../../shared/actors/pipeline.ts';
import type { Params, Results } from '../../../shared/api.ts';
import { resolveProducerSettings } from '../../../shared/settings/producer.ts';
import { hashedPartition } from '../../client/producer/placement.ts';
import type { TopicLayout } from '../../client/producer/record.ts';
import { Random } from '../../runtime/random.ts';
import type { Task } from '../../runtime/task.ts';
import { rationed } from '../../sandbox/user-function.ts';
import { parseJson } from '../../../shared/json.ts';
import { describeTopic } from '../operator/operator.ts';
import type { ClientContext } from '../context.ts';
import { keyBytesOf, passageOf, producerFailureOf, shorten, SlotError, type Outgoing } from './outgoing.ts';
import { needsPlacing, ProducerCode } from './producer-code.ts';
import { RecordStream } from './stream.ts';

type Question = Params<'previewPipeline'>;

export function* previewPipeline(context: ClientContext, question: Question): Task<PipelinePreview> {
  try {
    return yield* compare(context, question);
  } catch (error) {
    if (!(error instanceof SlotError)) throw error;
    return { partitionCount: 0, grownCount: 0, unloaded: producerFailureOf(error), rows: [], logs: [] };
  }
}

function* compare(context: ClientContext, question: Question): Task<PipelinePreview> {
  const { producer, addedPartitions } = question;
  const layout = layoutOf(context, question);
  const count = layout.partitionCount;
  const { records, logs, hasOverrun } = yield* rehearse(context, question, layout);
  const grownCount = hasOverrun ? count : count + (addedPartitions ?? 0);
  const grown =
    grownCount > count ? (yield* rehearse(context, question, allLed(grownCount))).records : records;

  const own = hashing(producer.settings);
  const java = hashing({});
  const librdkafka = hashing({ 'lab.partitioner': 'crc32' });
  const partitionOf = (record: Outgoing | undefined, partitionCount: number): number | null => {
    if (!record || record.failure) return null;
    const named = record.partition ?? record.decided;
    return typeof named === 'number' ? named : own(record, partitionCount);
  };
  const rows = records.slice(0, grown.length).map((record, index): PreviewRow => ({
    ...passageOf(record),
    partition: partitionOf(record, count),
    grownPartition: partitionOf(grown[index], grownCount),
    java: java(record, count),
    librdkafka: librdkafka(record, count),
  }));
  return { partitionCount: count, grownCount, rows, logs };
}

export function previewStream(
  { clock }: ClientContext,
  { stream, count }: Params<'previewStream'>,
): Results['previewStream'] {
  return new RecordStream(stream, clock, new Random('preview')).next(count).map(({ key, value }) => ({
    key,
    value: shorten(value),
    sizeBytes: Buffer.byteLength(value ?? ''),
    isJson: /^\s*[[{]/.test(value ?? '') && parseJson(value ?? '') !== undefined,
  }));
}

/** Takes the keys through a fresh copy of the code, as far as a few slices of time go. */
function* rehearse(
  { clock }: ClientContext,
  { producer, keys, value, headers }: Question,
  layout: TopicLayout,
) {
  // A stream of its own: a preview must not shift the draws of a run that is to be replayed.
  const code = new ProducerCode(producer, clock, new Random('preview'));
  const pace = rationed();
  try {
    let records = yield* code.prepare(
      keys.map((key) => ({ key, value, headers })),
      pace,
    );
    while (code.partitioner && records.some(needsPlacing)) {
      code.decide(records, layout);
      const next = records.findIndex(needsPlacing);
      // An overrun is the code's fault rather than one key's, and trying it on each would hold the brokers up.
      if (next !== -1 && !(code.partitioner.usable && (yield* pace()))) records = records.slice(0, next);
    }
    for (const record of records) if (record.decided instanceof SlotError) record.failure = record.decided;
    return { records, logs: code.logs, hasOverrun: !code.usable };
  } finally {
    code.dispose();
  }
}

/** Where a built-in partitioner with these settings sends a record, if its key decides that. */
function hashing(overrides: Question['producer']['settings']) {
  const settings = resolveProducerSettings(overrides);
  return (record: Outgoing, partitionCount: number): number | null =>
    hashedPartition(settings, keyBytesOf(record), partitionCount);
}

function allLed(partitionCount: number): TopicLayout {
  return { partitionCount, availablePartitions: [...Array(partitionCount).keys()] };
}

function layoutOf({ cluster }: ClientContext, { producer, partitionCount }: Question): TopicLayout {
  if (partitionCount) return allLed(partitionCount);
  const { partitions } = describeTopic(cluster, producer.topic);
  const led = partitions.filter(({ leader }) => leader !== -1);
  return { partitionCount: partitions.length, availablePartitions: led.map(({ partition }) => partition) };
}
