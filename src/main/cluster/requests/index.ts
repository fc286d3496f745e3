import type { WireApi } from '../../protocol/schema/define.ts';
import { isWireApi } from '../../protocol/wire/envelope.ts';
import type { Broker } from '../broker/broker.ts';
import { FORWARDED_HANDLERS } from '../controller/requests/index.ts';
import { apiVersions } from './admin/api-versions.ts';
import { describeCluster } from './admin/describe-cluster.ts';
import { describeConfigs } from './admin/describe-configs.ts';
import { describeLogDirs } from './admin/describe-log-dirs.ts';
import { describeProducers } from './admin/describe-producers.ts';
import { describeTopicPartitions } from './admin/describe-topic-partitions.ts';
import { metadata } from './admin/metadata.ts';
import { consumerGroupDescribe } from './groups/consumer-group-describe.ts';
import { consumerGroupHeartbeat } from './groups/consumer-group-heartbeat.ts';
import { deleteGroups } from './groups/delete-groups.ts';
import { describeGroups } from './groups/describe-groups.ts';
import { findCoordinator } from './groups/find-coordinator.ts';
import { heartbeat } from './groups/heartbeat.ts';
import { joinGroup } from './groups/join-group.ts';
import { leaveGroup } from './groups/leave-group.ts';
import { listGroups } from './groups/list-groups.ts';
import { offsetCommit } from './groups/offset-commit.ts';
import { offsetDelete } from './groups/offset-delete.ts';
import { offsetFetch } from './groups/offset-fetch.ts';
import { syncGroup } from './groups/sync-group.ts';
import { handler, type Handler } from './handler.ts';
import { deleteRecords } from './records/delete-records.ts';
import { fetch } from './records/fetch.ts';
import { listOffsets } from './records/list-offsets.ts';
import { offsetForLeaderEpoch } from './records/offset-for-leader-epoch.ts';
import { produce } from './records/produce.ts';
import { replicaFetch } from './records/replica-fetch.ts';
import { addOffsetsToTxn } from './transactions/add-offsets-to-txn.ts';
import { addPartitionsToTxn } from './transactions/add-partitions-to-txn.ts';
import { describeTransactions } from './transactions/describe-transactions.ts';
import { endTxn } from './transactions/end-txn.ts';
import { initProducerId } from './transactions/init-producer-id.ts';
import { listTransactions } from './transactions/list-transactions.ts';
import { txnOffsetCommit } from './transactions/txn-offset-commit.ts';
import { verifyTransaction } from './transactions/verify-transaction.ts';
import { writeTxnMarkers } from './transactions/write-txn-markers.ts';

/** Everything that a broker serves. Sockets, ApiVersions and request faults all go by this table. */
export const BROKER_HANDLERS: readonly Handler<Broker>[] = [
  produce,
  fetch,
  replicaFetch,
  listOffsets,
  offsetForLeaderEpoch,
  deleteRecords,

  apiVersions(() => SERVED_APIS),
  metadata,
  describeCluster,
  describeTopicPartitions,
  describeConfigs,
  describeLogDirs,
  describeProducers,

  consumerGroupDescribe,
  consumerGroupHeartbeat,
  deleteGroups,
  describeGroups,
  findCoordinator,
  heartbeat,
  joinGroup,
  leaveGroup,
  listGroups,
  offsetCommit,
  offsetDelete,
  offsetFetch,
  syncGroup,

  addOffsetsToTxn,
  addPartitionsToTxn,
  describeTransactions,
  endTxn,
  initProducerId,
  listTransactions,
  txnOffsetCommit,
  verifyTransaction,
  writeTxnMarkers,

  ...FORWARDED_HANDLERS.map(({ api }) =>
    handler(api, (broker: Broker, request, context) =>
      broker.forwarder.forward(api, request, context.version, context.isAnswerable),
    ),
  ),
];

/** Those that can travel over a socket, in the order of their keys. */
export const SERVED_APIS: readonly WireApi[] = BROKER_HANDLERS.map(({ api }) => api)
  .filter(isWireApi)
  .sort((a, b) => a.key - b.key);
