import { OffsetFetch } from '../../../protocol/messages/offset-fetch.ts';
import { all } from '../../../runtime/task.ts';
import type { Broker } from '../../broker/broker.ts';
import { announceStarts, fetchOffsets, type OffsetQuery } from '../../groups/offsets/fetch.ts';
import { distinct, errorCodeOf, handler } from '../handler.ts';

const FIRST_VERSION_WITH_GROUP_ERROR = 2;
const FIRST_BATCHED_VERSION = 8;

export const offsetFetch = handler(OffsetFetch, function* ({ groups }: Broker, request, context) {
  const { version } = context;
  function* answer(query: OffsetQuery) {
    const { groupId } = query;
    try {
      const shard = groups.shardFor(groupId);
      const topics = yield* fetchOffsets(shard, query, request.requireStable);
      // Only a tool asks for all topics.
      if (query.topics) announceStarts(shard, groupId, topics, context);
      return { groupId, topics };
    } catch (error) {
      if (version < FIRST_VERSION_WITH_GROUP_ERROR) throw error;
      return { groupId, topics: [], errorCode: errorCodeOf(error) };
    }
  }
  if (version >= FIRST_BATCHED_VERSION) {
    // All of a group's offsets are given once, however often they are asked for.
    const queries = distinct(request.groups, (query) => query.topics ?? query.groupId);
    return { groups: yield* all(queries.map(([query]) => answer(query))) };
  }
  const { topics, errorCode } = yield* answer({ ...request, memberId: null, memberEpoch: -1 });
  return { topics, errorCode };
});
