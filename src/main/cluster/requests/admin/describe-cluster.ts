import { ErrorCode, KafkaError } from '../../../protocol/errors.ts';
import { DescribeCluster } from '../../../protocol/messages/describe-cluster.ts';
import type { Broker } from '../../broker/broker.ts';
import { handler } from '../handler.ts';
import { CLUSTER_OPERATIONS, controllerForClients } from './descriptions.ts';

const Endpoint = { BROKER: 1, CONTROLLER: 2 };

export const describeCluster = handler(DescribeCluster, function* (broker: Broker, request) {
  if (request.endpointType === Endpoint.CONTROLLER) {
    throw new KafkaError(
      ErrorCode.MISMATCHED_ENDPOINT_TYPE,
      'The request was sent to an endpoint of type BROKER, but we wanted an endpoint of type CONTROLLER',
    );
  }
  if (request.endpointType !== Endpoint.BROKER) {
    throw new KafkaError(
      ErrorCode.UNSUPPORTED_ENDPOINT_TYPE,
      `Unsupported endpoint type ${request.endpointType}`,
    );
  }
  const brokers = request.includeFencedBrokers
    ? [...broker.metadata.brokers.values()]
    : broker.metadata.liveBrokers();
  return {
    clusterId: broker.environment.clusterId,
    controllerId: controllerForClients(broker),
    brokers: brokers.map(({ id, host, port, rack, fenced }) => ({
      brokerId: id,
      host,
      port,
      rack,
      isFenced: fenced,
    })),
    ...(request.includeClusterAuthorizedOperations && { clusterAuthorizedOperations: CLUSTER_OPERATIONS }),
  };
});
