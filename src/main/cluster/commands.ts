import type { ClusterCommand, Fault } from '../../shared/cluster/commands.ts';
import { UserError } from '../../shared/user-error.ts';
import { ErrorCode } from '../protocol/errors.ts';
import { all, type Task } from '../runtime/task.ts';
import { CONTROLLER_HANDLERS } from './controller/requests/index.ts';
import type { Faults } from './faults/faults.ts';
import type { Fleet } from './nodes/fleet.ts';
import { BROKER_HANDLERS } from './requests/index.ts';

export function* runCommand(command: ClusterCommand, fleet: Fleet, faults: Faults): Task {
  switch (command.type) {
    case 'node.act':
      return yield* fleet.node(command.nodeId).act(command.action);
    case 'rack.act': {
      const nodes = fleet.brokers.filter(({ rack }) => rack === command.rack);
      if (nodes.length === 0) throw new UserError(`There is no rack "${command.rack}".`);
      const affected = nodes.filter(({ broker }) => broker ?? command.action !== 'freeze');
      yield* all(affected.map((node) => node.act(command.action)));
      return;
    }
    case 'broker.add':
      return yield* fleet.add(command.rack);
    case 'broker.remove':
      return yield* fleet.remove(command.nodeId);
    case 'replica.rebuild': {
      const { broker, state } = fleet.broker(command.nodeId);
      if (!broker || state !== 'running') throw new UserError(`Broker ${command.nodeId} is not running.`);
      broker.replicas.rebuild(command.topic, command.partition);
      return broker.lifecycle.report();
    }
    case 'fault.clear':
      return faults.clear(command.faultId);
    case 'net.heal':
      return faults.clearWhere(({ type }) => type !== 'disk.fill');
    default:
      checkFault(command, fleet);
      return faults.add(command);
  }
}

/** Refuses a fault that could never strike. */
function checkFault(fault: Fault, fleet: Fleet): void {
  if ('from' in fault) {
    for (const end of [fault.from, fault.to]) if (typeof end === 'number') fleet.node(end);
    if (fault.from === fault.to) throw new UserError('A link joins two different ends.');
  } else if (fault.type === 'net.stall' || fault.type === 'disk.fill') {
    fleet.broker(fault.nodeId);
  } else if (fault.nodeId !== undefined) {
    fleet.node(fault.nodeId);
  }
  if ('api' in fault) {
    const names = new Set([...BROKER_HANDLERS, ...CONTROLLER_HANDLERS].map(({ api }) => api.name));
    if (!names.has(fault.api))
      throw new UserError(`There is no request "${fault.api}". Choose from ${[...names].sort().join(', ')}.`);
  }
  if (
    'errorCode' in fault &&
    (fault.errorCode === ErrorCode.NONE || !Object.values<number>(ErrorCode).includes(fault.errorCode))
  ) {
    throw new UserError(`${fault.errorCode} is not one of Kafka's error codes.`);
  }
}
