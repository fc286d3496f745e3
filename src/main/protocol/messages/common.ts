import { ErrorCode } from '../errors.ts';
import { array, int8, int16, int32, int64, string } from '../schema/fields.ts';

/** Fields that many messages have. */
export const errorCode = int16.default(ErrorCode.NONE);
export const throttleTimeMs = int32.default(0);
export const optionalString = string.nullable().default(null);
/** @alias */
export const errorMessage = optionalString;
/** An id, epoch or offset where -1 stands for none. */
export const optionalInt32 = int32.default(-1);
export const optionalInt64 = int64.default(-1);
/** The lowest int32 says that they were not asked for. */
export const authorizedOperations = int32.default(-0x80000000);

export const nodeEndpoints = array({ nodeId: int32, host: string, port: int32, rack: optionalString });
export const leaderIdAndEpoch = { leaderId: optionalInt32, leaderEpoch: optionalInt32 };
export const partitionErrors = array({
  name: string,
  partitions: array({ partitionIndex: int32, errorCode }),
});
export const resourceErrors = array({ errorCode, errorMessage, resourceType: int8, resourceName: string });

/** Gives each partition of a request the same result. */
export function eachPartition<Result extends object>(
  topics: readonly { name: string; partitions: readonly { partitionIndex: number }[] }[],
  result: Result,
): { name: string; partitions: (Result & { partitionIndex: number })[] }[] {
  return topics.map(({ name, partitions }) => ({
    name,
    partitions: partitions.map(({ partitionIndex }) => ({ partitionIndex, ...result })),
  }));
}

interface Resource {
  resourceType: number;
  resourceName: string;
}

/** Gives each config resource of a request the same result. */
export function eachResource<Result extends object>(
  resources: readonly Resource[],
  result: Result,
): (Result & Resource)[] {
  return resources.map(({ resourceType, resourceName }) => ({ resourceType, resourceName, ...result }));
}
