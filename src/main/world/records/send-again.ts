import type { AdminCommand } from '../../../shared/cluster/admin-commands.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import { UserError } from '../../../shared/user-error.ts';
import { Producer } from '../../client/producer/producer.ts';
import type { Task } from '../../runtime/task.ts';
import { asOperator, CALL_TIMEOUT_MS } from '../operator/operator.ts';
import type { ClientContext } from '../context.ts';
import { recordAt } from './source.ts';

/** One try, so that it can never be stored twice. The topic alone limits its size. */
const SETTINGS = {
  'enable.idempotence': 'false',
  retries: '0',
  'linger.ms': '0',
  'max.request.size': String(2 ** 31 - 1),
  'buffer.memory': String(2 ** 31 - 1),
  'max.block.ms': String(CALL_TIMEOUT_MS),
  'request.timeout.ms': String(CALL_TIMEOUT_MS),
  'delivery.timeout.ms': String(CALL_TIMEOUT_MS),
};

export function* sendAgain(
  context: ClientContext,
  { topic, partition, offset, brokerId }: AdminCommand & { type: 'topic.send-again' },
): Task {
  const record = yield* recordAt(yield* context.batches.open(topic, partition, brokerId), offset);
  if (!record || record.isMarker)
    throw new UserError(`${partitionName({ topic, partition })} has no record at offset ${offset}.`);
  const { key, value, headers } = record;
  yield* asOperator(context, (environment, { 'default.api.timeout.ms': _, ...connection }) =>
    new Producer(environment, { ...connection, ...SETTINGS }).sendAndWait({
      topic,
      partition,
      key,
      value,
      headers,
    }),
  );
}
