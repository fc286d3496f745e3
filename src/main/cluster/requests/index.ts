import type { Broker } from '../broker/broker.ts';
import { FORWARDED_HANDLERS } from '../controller/requests/index.ts';
import { apiVersions } from './admin/api-versions.ts';
import { describeCluster } from './admin/describe-cluster.ts';
import { describeConfigs } from './admin/describe-configs.ts';
import { describeLogDirs } from './admin/describe-log-dirs.ts';
import { describeProducers } from './admin/describe-producers.ts';
import { describeTopicPartitions } from './admin/describe-topic-partitions.ts';
import { metadata } from './admin/metadata.ts';
import { GROUP_HANDLERS } from './groups/index.ts';
import { handler, type Handler } from './handler.ts';
import { deleteRecords } from './records/delete-records.ts';
import { fetch } from './records/fetch.ts';
import { listOffsets } from './records/list-offsets.ts';
import { offsetForLeaderEpoch } from './records/offset-for-leader-epoch.ts';
import { produce } from './records/produce.ts';
import { replicaFetch } from './records/replica-fetch.ts';
import { TRANSACTION_HANDLERS } from './transactions/index.ts';

/** Everything that a broker serves. ApiVersions advertises exactly this. */
export const BROKER_HANDLERS: readonly Handler<Broker>[] = [
  produce,
  fetch,
  replicaFetch,
  listOffsets,
  offsetForLeaderEpoch,
  deleteRecords,
  apiVersions(() => BROKER_HANDLERS.map(({ api }) => api)),
  metadata,
  describeCluster,
  describeTopicPartitions,
  describeConfigs,
  describeLogDirs,
  describeProducers,
  ...GROUP_HANDLERS,
  ...TRANSACTION_HANDLERS,
  ...FORWARDED_HANDLERS.map(({ api }) =>
    handler(api, (broker: Broker, request, context) =>
      broker.forwarder.forward(api, request, context.version, context.isAnswerable),
    ),
  ),
];
