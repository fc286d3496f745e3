import { OffsetCommit } from '../../../protocol/messages/offset-commit.ts';
import type { Broker } from '../../broker/broker.ts';
import { commitKnownPartitions, commitOffsets } from '../../groups/offsets/commit.ts';
import { handler } from '../handler.ts';

export const offsetCommit = handler(OffsetCommit, function* (broker: Broker, request, { version, clientId }) {
  const topics = yield* commitKnownPartitions(broker.metadata, request.topics, (known) =>
    commitOffsets(broker.groups.shardFor(request.groupId), { ...request, topics: known, version, clientId }),
  );
  return { topics };
});
