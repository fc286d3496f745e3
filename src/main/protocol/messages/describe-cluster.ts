import { defineApi } from '../schema/define.ts';
import { array, bool, int8, int32, string } from '../schema/fields.ts';
import {
  authorizedOperations,
  errorCode,
  errorMessage,
  optionalInt32,
  optionalString,
  throttleTimeMs,
} from './common.ts';

const endpointType = int8.from(1).default(1);

export const DescribeCluster = defineApi({
  name: 'DescribeCluster',
  key: 60,
  versions: [0, 2],
  flexibleFrom: 0,
  request: {
    includeClusterAuthorizedOperations: bool.default(false),
    endpointType,
    includeFencedBrokers: bool.from(2),
  },
  response: {
    throttleTimeMs,
    errorCode,
    errorMessage,
    endpointType,
    clusterId: string,
    controllerId: optionalInt32,
    brokers: array({
      brokerId: int32,
      host: string,
      port: int32,
      rack: optionalString,
      isFenced: bool.from(2),
    }),
    clusterAuthorizedOperations: authorizedOperations,
  },
  reject: (_request, errorCode, errorMessage) => ({ errorCode, errorMessage, clusterId: '', brokers: [] }),
});
