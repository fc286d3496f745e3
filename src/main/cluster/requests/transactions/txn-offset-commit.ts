import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { TxnOffsetCommit } from '../../../protocol/messages/txn-offset-commit.ts';
import type { Broker } from '../../broker/broker.ts';
import { coordinatorError } from '../../coordination/shard.ts';
import { commitKnownPartitions, commitOffsets } from '../../groups/offsets/commit.ts';
import { OFFSETS_TOPIC } from '../../metadata/internal-topics.ts';
import { errorCodeOf, handler } from '../handler.ts';
import { verifyWrite } from './verify-write.ts';

const FIRST_VERSION_WITH_LOADING = 2;
const FIRST_VERSION_WITH_ABORTABLE = 4;

export const txnOffsetCommit = handler(
  TxnOffsetCommit,
  function* (broker: Broker, request, { version, clientId }) {
    const { groupId, producerId, producerEpoch } = request;
    const topics = yield* commitKnownPartitions(broker.metadata, request.topics, function* (known) {
      try {
        const leader = broker.replicas.leaderOf(
          OFFSETS_TOPIC,
          broker.groups.shardForNamed(groupId).partition,
        );
        yield* verifyWrite(broker, leader, request, version >= FIRST_VERSION_WITH_ABORTABLE);
        const commit = { ...request, topics: known, version, clientId, retentionTimeMs: -1 };
        return yield* commitOffsets(broker.groups.shardFor(groupId), {
          ...commit,
          producer: { producerId, producerEpoch },
        });
      } catch (error) {
        const errorCode = errorCodeOf(error);
        if (errorCode === ErrorCode.COORDINATOR_LOAD_IN_PROGRESS && version < FIRST_VERSION_WITH_LOADING)
          throw new KafkaError(ErrorCode.COORDINATOR_NOT_AVAILABLE);
        throw coordinatorError(errorCode);
      }
    });
    return { topics };
  },
);
