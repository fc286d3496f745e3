import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { AddOffsetsToTxn } from '../../../protocol/messages/add-offsets-to-txn.ts';
import type { Broker } from '../../broker/broker.ts';
import { partitionFor } from '../../coordination/placement.ts';
import { OFFSETS_TOPIC } from '../../metadata/internal-topics.ts';
import { handler } from '../handler.ts';
import { FIRST_VERSION_WITH_FENCED, withFencingFor } from './fencing.ts';

export const addOffsetsToTxn = handler(AddOffsetsToTxn, function* (broker: Broker, request, { version }) {
  // A producer sends this before it looks for the group's coordinator, so it can be the topic's first use.
  if (!(yield* broker.ensureInternalTopic(OFFSETS_TOPIC)))
    throw new KafkaError(ErrorCode.COORDINATOR_NOT_AVAILABLE);
  const partition = partitionFor(broker.metadata, OFFSETS_TOPIC, request.groupId);
  yield* withFencingFor(version >= FIRST_VERSION_WITH_FENCED, () =>
    broker.transactions.addPartitions(request, [{ topic: OFFSETS_TOPIC, partition }]),
  );
  return {};
});
