import type { RequestOf } from '../../../protocol/api.ts';
import { ErrorCode } from '../../../protocol/errors.ts';
import { Fetch } from '../../../protocol/messages/fetch.ts';
import { MAX_RESPONSE_BYTES } from '../../../protocol/wire/envelope.ts';
import { until } from '../../../runtime/signal.ts';
import type { Broker } from '../../broker/broker.ts';
import { FetchBudget } from '../../replication/fetch-budget.ts';
import { handler } from '../handler.ts';
import { LeaderHints } from './leader-hints.ts';
import { PartitionFetch, type PartitionResult } from './partition-fetch.ts';

const FIRST_VERSION_WITH_TOPIC_IDS = 13;
/** Whatever the settings allow, the records leave room for the rest of the response. */
const MAX_FETCHED_BYTES = MAX_RESPONSE_BYTES / 2;

/** A consumer's long poll. No session is ever opened (KIP-227), so each request names all of its partitions. */
export const fetch = handler(Fetch, function* (broker: Broker, request, context) {
  if (request.sessionEpoch > 0) return { errorCode: ErrorCode.FETCH_SESSION_ID_NOT_FOUND, responses: [] };
  const topics = request.topics.map(({ topic, topicId, partitions }) => {
    const name =
      context.version < FIRST_VERSION_WITH_TOPIC_IDS ? topic : broker.metadata.topicsById.get(topicId)?.name;
    return {
      topic,
      topicId,
      fetches: partitions.map((asked) => new PartitionFetch(broker, request, context, name, asked)),
    };
  });

  const fetches = topics.flatMap((topic) => topic.fetches);
  const signals = fetches.flatMap(({ replica }) => replica?.changed ?? []);
  yield* until(broker.process, signals, () => isReady(fetches, request), request.maxWaitMs);

  const budget = new FetchBudget(
    Math.min(request.maxBytes, broker.settings['fetch.max.bytes'], MAX_FETCHED_BYTES),
  );
  const hints = new LeaderHints(broker.metadata);
  const responses = [];
  for (const { topic, topicId, fetches: ofTopic } of topics) {
    const partitions: PartitionResult[] = [];
    for (const partition of ofTopic) partitions.push(yield* partition.read(budget, hints));
    responses.push({ topic, topicId, partitions });
  }
  if (request.rackId !== '' && request.rackId !== broker.rack)
    broker.crossRackBytes.toConsumers += budget.usedBytes;
  return { responses, nodeEndpoints: hints.nodeEndpoints };
});

function isReady(fetches: readonly PartitionFetch[], { minBytes }: RequestOf<typeof Fetch>): boolean {
  let bytes = 0;
  for (const partition of fetches) {
    bytes += partition.waitingBytes();
    if (bytes >= minBytes) return true;
  }
  return fetches.length === 0;
}
