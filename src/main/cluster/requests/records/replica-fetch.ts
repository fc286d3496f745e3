import { ErrorCode } from '../../../protocol/errors.ts';
import type { Broker } from '../../broker/broker.ts';
import { ReplicaFetch } from '../../replication/apis.ts';
import { handler } from '../handler.ts';

export const replicaFetch = handler(
  ReplicaFetch,
  function* ({ replicas }: Broker, request, { connectionId }) {
    return { errorCode: ErrorCode.NONE, partitions: yield* replicas.serveFollower(request, connectionId) };
  },
);
