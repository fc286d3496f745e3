import { ErrorCode } from '../../../protocol/errors.ts';
import { FindCoordinator } from '../../../protocol/messages/find-coordinator.ts';
import type { Broker } from '../../broker/broker.ts';
import { coordinatorFor } from '../../coordination/placement.ts';
import { OFFSETS_TOPIC, TRANSACTIONS_TOPIC } from '../../metadata/internal-topics.ts';
import { handler } from '../handler.ts';

const TOPIC_BY_KEY_TYPE = [OFFSETS_TOPIC, TRANSACTIONS_TOPIC] as const;
const FIRST_BATCHED_VERSION = 4;

export const findCoordinator = handler(FindCoordinator, function* (broker: Broker, request, { version }) {
  const topic = TOPIC_BY_KEY_TYPE[request.keyType];
  if (!topic) return FindCoordinator.reject(request, ErrorCode.INVALID_REQUEST);
  yield* broker.ensureInternalTopic(topic);
  const locate = (key: string) => {
    const node = coordinatorFor(broker.metadata, topic, key);
    if (node) return { nodeId: node.id, host: node.host, port: node.port };
    return { errorCode: ErrorCode.COORDINATOR_NOT_AVAILABLE, nodeId: -1, host: '', port: -1 };
  };
  if (version < FIRST_BATCHED_VERSION) return locate(request.key);
  return { coordinators: request.coordinatorKeys.map((key) => ({ key, ...locate(key) })) };
});
