import type { RequestOf } from '../../../protocol/api.ts';
import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { TxnOffsetCommit } from '../../../protocol/messages/txn-offset-commit.ts';
import type { Broker } from '../../broker/broker.ts';
import { asCoordinatorError } from '../../coordination/errors.ts';
import { commitKnownPartitions, commitOffsets } from '../../groups/offsets/commit.ts';
import { OFFSETS_TOPIC } from '../../metadata/internal-topics.ts';
import { errorCodeOf, handler, type RequestContext } from '../handler.ts';
import { verifyWrite } from './verify-write.ts';

const FIRST_VERSION_WITH_LOADING = 2;
const FIRST_VERSION_WITH_ABORTABLE = 4;

export const txnOffsetCommit = handler(TxnOffsetCommit, function* (broker: Broker, request, context) {
  const topics = yield* commitKnownPartitions(broker.metadata, request.topics, (known) =>
    commitInTransaction(broker, { ...request, topics: known }, context),
  );
  return { topics };
});

function* commitInTransaction(
  broker: Broker,
  request: RequestOf<typeof TxnOffsetCommit>,
  { version, clientId }: RequestContext,
) {
  const { groupId, producerId, producerEpoch } = request;
  try {
    const { partition } = broker.groups.shardForNamed(groupId);
    const leader = broker.replicas.leaderOf(OFFSETS_TOPIC, partition);
    yield* verifyWrite(broker, leader, request, version >= FIRST_VERSION_WITH_ABORTABLE);
    // The shard may have gone during that wait.
    const shard = broker.groups.shardFor(groupId);
    const producer = { producerId, producerEpoch };
    return yield* commitOffsets(shard, { ...request, version, clientId, retentionTimeMs: -1, producer });
  } catch (error) {
    const errorCode = errorCodeOf(error);
    if (errorCode === ErrorCode.COORDINATOR_LOAD_IN_PROGRESS && version < FIRST_VERSION_WITH_LOADING)
      throw new KafkaError(ErrorCode.COORDINATOR_NOT_AVAILABLE);
    throw new KafkaError(asCoordinatorError(errorCode));
  }
}
