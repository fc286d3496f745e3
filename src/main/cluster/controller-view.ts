import type { ControllerView } from '../../shared/cluster/controller-view.ts';
import type { Fleet } from './nodes/fleet.ts';

export function controllerView({ image, quorum }: Fleet): ControllerView {
  const brokers = [...image.brokers.values()].sort((a, b) => a.id - b.id);
  const names = ['', ...brokers.map(({ id }) => String(id))];
  return {
    offset: image.offset,
    nextProducerId: image.nextProducerId,
    brokers: brokers.map(({ id, epoch, fenced, inControlledShutdown }) => {
      const sessionLeftMs = quorum.controller?.membership.sessionLeftMs(id) ?? null;
      return { id, epoch, fenced, inControlledShutdown, sessionLeftMs };
    }),
    brokerConfigs: Object.fromEntries(names.map((name) => [name, image.overrides({ kind: 'broker', name })])),
  };
}
