import { defineApi } from '../schema/define.ts';
import { array, bool, int32, int64, string } from '../schema/fields.ts';
import { errorCode, optionalInt64, throttleTimeMs } from './common.ts';

export const DescribeLogDirs = defineApi({
  name: 'DescribeLogDirs',
  key: 35,
  versions: [1, 5],
  flexibleFrom: 2,
  request: { topics: array({ topic: string, partitions: array(int32) }).nullable() },
  response: {
    throttleTimeMs,
    errorCode: errorCode.from(3),
    results: array({
      errorCode,
      logDir: string,
      topics: array({
        name: string,
        partitions: array({
          partitionIndex: int32,
          partitionSize: int64,
          offsetLag: int64,
          isFutureKey: bool,
        }),
      }),
      totalBytes: optionalInt64.from(4),
      usableBytes: optionalInt64.from(4),
      isCordoned: bool.from(5),
    }),
  },
  reject: (_request, errorCode) => ({ errorCode, results: [] }),
});
