import { OffsetForLeaderEpoch } from '../../../protocol/messages/offset-for-leader-epoch.ts';
import type { Broker } from '../../broker/broker.ts';
import { attempt, handler } from '../handler.ts';

/** Lets a consumer find out, after a change of leader, whether what it read is still in the log (KIP-320). */
export const offsetForLeaderEpoch = handler(OffsetForLeaderEpoch, function* ({ replicas }: Broker, request) {
  return {
    topics: request.topics.map(({ topic, partitions }) => ({
      topic,
      partitions: partitions.map(({ partition, currentLeaderEpoch, leaderEpoch }) => ({
        partition,
        ...attempt(() =>
          replicas.leaderOf(topic, partition, currentLeaderEpoch).log.endOffsetForEpoch(leaderEpoch),
        ),
      })),
    })),
  };
});
