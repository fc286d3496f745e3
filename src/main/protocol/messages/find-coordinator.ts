import { defineApi } from '../schema/define.ts';
import { array, int8, int32, string } from '../schema/fields.ts';
import { errorCode, errorMessage, throttleTimeMs } from './common.ts';

const NO_NODE = { nodeId: -1, host: '', port: -1 };

/** Asks about one key up to version 3, and about many from 4 (KIP-699). */
export const FindCoordinator = defineApi({
  name: 'FindCoordinator',
  key: 10,
  versions: [0, 6],
  flexibleFrom: 3,
  request: { key: string.until(3), keyType: int8.from(1), coordinatorKeys: array(string).from(4) },
  response: {
    throttleTimeMs: throttleTimeMs.from(1),
    errorCode: errorCode.until(3),
    errorMessage: errorMessage.from(1).until(3),
    nodeId: int32.until(3),
    host: string.until(3),
    port: int32.until(3),
    coordinators: array({
      key: string,
      nodeId: int32,
      host: string,
      port: int32,
      errorCode,
      errorMessage,
    }).from(4),
  },
  reject: ({ coordinatorKeys }, errorCode, errorMessage) => ({
    errorCode,
    errorMessage,
    ...NO_NODE,
    coordinators: coordinatorKeys.map((key) => ({ key, errorCode, errorMessage, ...NO_NODE })),
  }),
});
