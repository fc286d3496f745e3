import type { ProducerInsides, RecordTrace } from '../../../shared/actors/pipeline.ts';
import type { ProducerFailure, ProducerSpec } from '../../../shared/actors/producer.ts';
import type { ProducerSettings } from '../../../shared/settings/producer.ts';
import { formatBytes, formatDuration } from '../../ui/format.ts';
import { t } from './words.ts';

export const STAGES = [
  'interceptors',
  'serializers',
  'partitioner',
  'accumulator',
  'sender',
  'outcomes',
] as const;
export type StageName = (typeof STAGES)[number];

export interface TraceStep {
  state: 'passed' | 'waiting' | 'failed';
  text: string;
}

/** How each stage stands now, in a few words. */
export function stageLines(
  spec: ProducerSpec,
  settings: ProducerSettings,
  insides: ProducerInsides | null,
): Record<StageName, string> {
  const serializers = new Set(
    [spec.keySerializer, spec.valueSerializer].map((code) => (code === null ? 'UTF-8' : t.own)),
  );
  return {
    interceptors: spec.interceptors.length > 0 ? t.inOrder(spec.interceptors.length) : t.none,
    serializers: [...serializers].join(' + '),
    partitioner: spec.partitioner === null ? t.choices[settings['lab.partitioner']] : t.own,
    accumulator: t.buffered(formatBytes(insides?.usedBytes ?? 0)),
    sender: t.inFlightCount(insides?.brokers.reduce((sum, { inFlight }) => sum + inFlight, 0) ?? 0),
    outcomes: `acks=${settings.acks}`,
  };
}

const passed = (text: string): TraceStep => ({ state: 'passed', text });

/** What each stage did with the traced record, as far as it has come. */
export function traceSteps(trace: RecordTrace): Partial<Record<StageName, TraceStep>> {
  const { given, intercepted, skipped, bytes, placed, attempts, attemptCount, settled, failure } = trace;
  const failed: TraceStep = { state: 'failed', text: t.failed };
  const held = (text: string): TraceStep => (failure ? failed : { state: 'waiting', text });
  const [first, last] = [attempts[0], attempts.at(-1)];

  if (stageOf(failure) === 'interceptors') return { interceptors: failed, outcomes: failed };
  const change = JSON.stringify(given) === JSON.stringify(intercepted) ? t.unchanged : t.changed;
  const steps: Partial<Record<StageName, TraceStep>> = {
    interceptors: skipped.length > 0 ? { state: 'failed', text: t.skipped(skipped.length) } : passed(change),
    outcomes: failure && failed,
  };
  if (!bytes) return { ...steps, serializers: failed };
  const [key, value] = [bytes.key, bytes.value].map((it) => (it ? formatBytes(it.sizeBytes) : 'null'));
  steps.serializers = passed(`${key} + ${value}`);
  // A refusal for size, or for want of a transaction, is no stage's doing.
  if (!placed) return failure && !stageOf(failure) ? steps : { ...steps, partitioner: held(t.awaitingRoom) };
  steps.partitioner = passed(t.placed(placed.partition, t.choices[placed.choice]));
  if (!first || !last) return { ...steps, accumulator: held(t.batching) };
  steps.accumulator = passed(t.batched(first.batchRecords, formatDuration(first.afterMs)));
  const sending = t.toBroker(last.brokerId, attemptCount);
  if (!settled?.receipt)
    return { ...steps, sender: { state: failure ? 'failed' : 'waiting', text: sending } };
  const { offset } = settled.receipt;
  const outcome = offset < 0 ? t.unconfirmed : t.acknowledged(offset, formatDuration(settled.afterMs));
  return { ...steps, sender: passed(sending), outcomes: passed(outcome) };
}

function stageOf(failure: ProducerFailure | undefined): StageName | undefined {
  if (failure?.slot === undefined) return undefined;
  if (typeof failure.slot === 'number') return 'interceptors';
  return failure.slot === 'partitioner' ? 'partitioner' : 'serializers';
}
