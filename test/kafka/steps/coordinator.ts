import { ErrorCode } from '../../../src/main/protocol/errors.ts';
import { FindCoordinator } from '../../../src/main/protocol/messages/find-coordinator.ts';
import { BROKER_IDS } from '../support/apache-kafka.ts';
import type { Stage } from '../support/stage.ts';

export const GROUP_KEY = 0;
export const TRANSACTION_KEY = 1;

const UNREADY: number[] = [
  ErrorCode.COORDINATOR_LOAD_IN_PROGRESS,
  ErrorCode.COORDINATOR_NOT_AVAILABLE,
  ErrorCode.NOT_COORDINATOR,
];

export const isReady = ({ errorCode }: { errorCode: number }) => !UNREADY.includes(errorCode);

/** The live broker that has loaded the key's state. `probe` asks a broker something harmless about it. */
export async function findCoordinator(
  stage: Stage,
  keyType: number,
  key: string,
  probe: (brokerId: number) => Promise<{ errorCode: number }>,
): Promise<number> {
  const ask = async () => {
    const request = { keyType, coordinatorKeys: [key] };
    const { coordinators } = await stage.call(stage.liveBrokers[0], FindCoordinator, request, { version: 4 });
    const [{ nodeId }] = coordinators;
    return stage.liveBrokers.includes(nodeId) && isReady(await probe(nodeId)) ? nodeId : undefined;
  };
  return stage.until(ask, (nodeId) => nodeId !== undefined);
}

export const anotherBroker = (brokerId: number) => (brokerId + 1) % BROKER_IDS.length;
