import { BrokerHeartbeat, MetadataFetch } from '../../cluster/controller/apis.ts';
import { ReplicaFetch } from '../../cluster/replication/apis.ts';
import type { Api, RequestOf, ResponseOf } from '../../protocol/api.ts';
import { ApiVersions } from '../../protocol/messages/api-versions.ts';
import { ConsumerGroupHeartbeat } from '../../protocol/messages/consumer-group-heartbeat.ts';
import { Fetch } from '../../protocol/messages/fetch.ts';
import { Heartbeat } from '../../protocol/messages/heartbeat.ts';
import { Metadata } from '../../protocol/messages/metadata.ts';
import { Produce } from '../../protocol/messages/produce.ts';

/** What one kind of message holds. By default it is worth seeing, and has no records. */
interface Contents<Body> {
  isRoutine?(body: Body): boolean;
  records?(body: Body): readonly Buffer[];
}

type BothWays = Partial<Record<'request' | 'response', Contents<unknown>>>;

function of<A extends Api>(
  api: A,
  contents: { request?: Contents<RequestOf<A>>; response?: Contents<ResponseOf<A>> },
): [Api, BothWays] {
  return [api, contents];
}

const ROUTINE = { isRoutine: () => true };
const isFine = ({ errorCode }: { errorCode: number }): boolean => errorCode === 0;

export const CONTENTS: ReadonlyMap<Api, BothWays> = new Map([
  of(Produce, {
    request: {
      records: ({ topicData }) =>
        topicData.flatMap((topic) => topic.partitionData.flatMap((each) => each.records)),
    },
  }),
  of(Fetch, {
    request: ROUTINE,
    response: {
      isRoutine: (body) =>
        isFine(body) &&
        body.responses.every(({ partitions }) =>
          partitions.every((each) => isFine(each) && each.records.length === 0),
        ),
      records: ({ responses }) =>
        responses.flatMap((topic) => topic.partitions.flatMap((each) => each.records)),
    },
  }),
  // A follower's next position is how its leader learns what it has, so that request is worth seeing.
  of(ReplicaFetch, {
    request: { isRoutine: ({ positions }) => positions.length === 0 },
    response: {
      isRoutine: (body) => isFine(body) && body.partitions.length === 0,
      records: ({ partitions }) => partitions.flatMap((each) => each.records),
    },
  }),
  of(ApiVersions, { request: ROUTINE, response: ROUTINE }),
  of(Metadata, { request: ROUTINE, response: ROUTINE }),
  of(Heartbeat, { request: ROUTINE, response: { isRoutine: isFine } }),
  of(ConsumerGroupHeartbeat, {
    request: { isRoutine: ({ memberEpoch, topicPartitions }) => memberEpoch > 0 && !topicPartitions },
    response: { isRoutine: (body) => isFine(body) && !body.assignment },
  }),
  of(BrokerHeartbeat, {
    request: { isRoutine: ({ wantShutDown }) => !wantShutDown },
    response: { isRoutine: (body) => isFine(body) && !body.shouldShutDown },
  }),
  of(MetadataFetch, { request: ROUTINE, response: { isRoutine: ({ records }) => records.length === 0 } }),
]);
