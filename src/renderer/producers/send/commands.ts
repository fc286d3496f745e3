import type { ProducerStatus } from '../../../shared/actors/producer.ts';
import type { CommandInput } from '../../../shared/commands.ts';
import { filledHeaders, type Draft } from '../store.ts';

function extrasOf(draft: Draft) {
  return { headers: filledHeaders(draft), partition: draft.partition, timestampMs: draft.timestampMs };
}

export function sendCommand({ spec: { name } }: ProducerStatus, draft: Draft): CommandInput {
  return { type: 'producer.send', name, record: { ...draft.record, ...extrasOf(draft) } };
}

export function startCommand({ spec: { name }, transaction }: ProducerStatus, draft: Draft): CommandInput {
  const { commitEvery, abortEvery, ...plain } = draft.stream;
  const stream = { ...plain, ...extrasOf(draft), ...(transaction && { commitEvery, abortEvery }) };
  return { type: 'producer.start', name, stream };
}
