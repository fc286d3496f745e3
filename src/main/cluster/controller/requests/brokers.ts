import { ErrorCode } from '../../../protocol/errors.ts';
import { until } from '../../../runtime/signal.ts';
import { handler } from '../../requests/handler.ts';
import { AllocateProducerIds, BrokerHeartbeat, BrokerRegistrationApi, MetadataFetch } from '../apis.ts';
import type { Controller } from '../controller.ts';

const PRODUCER_ID_BLOCK = 1000;

export const registerBroker = handler(BrokerRegistrationApi, function* ({ membership }: Controller, request) {
  return { errorCode: ErrorCode.NONE, brokerEpoch: membership.register(request) };
});

export const brokerHeartbeat = handler(
  BrokerHeartbeat,
  function* ({ membership, image }: Controller, request) {
    const shouldShutDown = membership.heartbeat(request);
    return { errorCode: ErrorCode.NONE, shouldShutDown, metadataOffset: image.offset };
  },
);

export const metadataFetch = handler(
  MetadataFetch,
  function* (controller: Controller, { offset, maxWaitMs }) {
    const { process, committed, image, log } = controller;
    yield* until(process, [committed], () => image.offset > offset, maxWaitMs);
    return { errorCode: ErrorCode.NONE, offset: image.offset, ...log.since(offset) };
  },
);

export const allocateProducerIds = handler(AllocateProducerIds, function* (controller: Controller, request) {
  controller.membership.verified(request);
  const firstId = controller.image.nextProducerId;
  controller.commit((change) =>
    change.records.push({ type: 'producer-ids', nextProducerId: firstId + PRODUCER_ID_BLOCK }),
  );
  return { errorCode: ErrorCode.NONE, firstId, count: PRODUCER_ID_BLOCK };
});
