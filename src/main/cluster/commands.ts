import type { ClusterCommand } from '../../shared/cluster/commands.ts';
import { isOfNetwork, KIND_BY_TYPE, type Fault } from '../../shared/faults/fault.ts';
import { UserError } from '../../shared/user-error.ts';
import type { Api } from '../protocol/api.ts';
import { ErrorCode } from '../protocol/errors.ts';
import type { Host } from '../runtime/process.ts';
import { all, type Task } from '../runtime/task.ts';
import { CONTROLLER_HANDLERS } from './controller/requests/index.ts';
import type { Faults, RequestTrap } from './faults.ts';
import { INTERNAL_KEY } from './internal-api.ts';
import type { Fleet } from './nodes/fleet.ts';
import { BROKER_HANDLERS } from './requests/index.ts';

export function* runCommand(command: ClusterCommand, fleet: Fleet, faults: Faults): Task {
  switch (command.type) {
    case 'node.act':
      return yield* fleet.node(command.nodeId).act(command.action);
    case 'rack.act': {
      const nodes = fleet.brokers.filter(({ rack }) => rack === command.rack);
      if (nodes.length === 0) throw new UserError(`There is no rack "${command.rack}".`);
      const affected = command.action === 'freeze' ? nodes.filter(({ broker }) => broker) : nodes;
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
      return faults.clearWhere(isOfNetwork);
    default:
      checkFault(command, fleet);
      return faults.add(command);
  }
}

/** Refuses a fault that could never strike. */
function checkFault(fault: Fault, fleet: Fleet): void {
  if ('from' in fault) checkLink([fault.from, fault.to], fleet);
  else if ('api' in fault) checkTrap(fault, fleet);
  else if (KIND_BY_TYPE[fault.type].on === 'node') fleet.node(fault.nodeId);
  else fleet.broker(fault.nodeId);
}

function checkLink(ends: readonly Host[], fleet: Fleet): void {
  const nodes = ends.flatMap((end) => (typeof end === 'number' ? fleet.node(end) : []));
  if (ends[0] === ends[1]) throw new UserError('A link joins two different ends.');
  if (nodes.every((node) => node === fleet.controllerNode))
    throw new UserError('Clients talk only to brokers, so one end of a link must be a broker.');
}

function checkTrap(trap: RequestTrap, fleet: Fleet): void {
  const names = new Set(apisWithin(trap, fleet).map(({ name }) => name));
  if (!names.has(trap.api)) {
    const place = trap.nodeId === undefined ? '' : ` to node ${trap.nodeId}`;
    const choices = [...names].sort().join(', ');
    throw new UserError(`There is no request "${trap.api}"${place}. Choose from ${choices}.`);
  }
  if (!('errorCode' in trap)) return;
  if (trap.errorCode === ErrorCode.NONE || !Object.values<number>(ErrorCode).includes(trap.errorCode))
    throw new UserError(`${trap.errorCode} is not one of Kafka's error codes.`);
}

/** The requests that pass where the trap is set. */
function apisWithin({ nodeId, clientId }: RequestTrap, fleet: Fleet): Api[] {
  const toBrokers = BROKER_HANDLERS.map(({ api }) => api);
  // What a broker passes on to the controller is caught only by that broker's name.
  const toController = CONTROLLER_HANDLERS.map(({ api }) => api).filter(
    ({ key }) => key === INTERNAL_KEY || clientId !== undefined,
  );
  const node = nodeId === undefined ? undefined : fleet.node(nodeId);
  if (!node || !fleet.controllerNode) return [...toBrokers, ...toController];
  return node === fleet.controllerNode ? toController : toBrokers;
}
