import type { RequestOf } from '../api.ts';
import { ErrorCode, KafkaError } from '../errors.ts';
import { FindCoordinator } from '../messages/find-coordinator.ts';
import { Metadata } from '../messages/metadata.ts';
import type { Process } from '../../runtime/process.ts';
import type { KafkaDial, RequestMessage } from '../transport.ts';

/** A request that is not named here counts as a change, so one that is added later is refused too. */
const READS = new Set([
  'ApiVersions',
  'Metadata',
  'Fetch',
  'ListOffsets',
  'OffsetForLeaderEpoch',
  'OffsetFetch',
  'ListGroups',
  'DescribeGroups',
  'ConsumerGroupDescribe',
  'DescribeCluster',
  'DescribeConfigs',
  'DescribeLogDirs',
  'DescribeProducers',
  'DescribeTopicPartitions',
  'DescribeTransactions',
  'ListTransactions',
  'ListPartitionReassignments',
]);
const GROUP_KEY = 0;

export const readOnlyError = (): KafkaError =>
  new KafkaError(ErrorCode.POLICY_VIOLATION, 'This connection is read-only. Unlock it to change anything.');

/** The request in a form that changes nothing, if it has one. */
function harmless(request: RequestMessage): RequestMessage | undefined {
  const { api, body } = request;
  if (api === Metadata) return { ...request, body: { ...(body as object), allowAutoTopicCreation: false } };
  // Looking for a transaction's coordinator can create its internal topic, and only a writer would.
  if (api === FindCoordinator)
    return (body as RequestOf<typeof FindCoordinator>).keyType === GROUP_KEY ? request : undefined;
  return READS.has(api.name) ? request : undefined;
}

/** Asks at every request. One that would change the cluster never leaves, and costs its connection. */
export function guardedDial(process: Process, dial: KafkaDial, isReadOnly: () => boolean): KafkaDial {
  return (address, receiver) => {
    const channel = dial(address, receiver);
    let isOpen = true;
    return {
      send(request) {
        const allowed = isReadOnly() ? harmless(request) : request;
        if (allowed) return channel.send(allowed);
        channel.close();
        process.soon(() => {
          if (isOpen) receiver.onClose(readOnlyError());
          isOpen = false;
        });
      },
      close() {
        isOpen = false;
        channel.close();
      },
    };
  };
}
