import type { Fault } from './cluster/commands.ts';
import { CONTROLLER_ID } from './cluster/spec.ts';
import { errorName } from './error-codes.ts';

export type LinkEnd = string | number;

export function nameOfEnd(end: LinkEnd): string {
  if (end === CONTROLLER_ID) return 'the controller';
  if (end === 'outside') return 'outside clients';
  if (end === 'clients') return 'all clients';
  return typeof end === 'number' ? `broker ${end}` : end;
}

/** A fault in a few words, for lists and the timeline. */
export function labelFault(fault: Fault): string {
  switch (fault.type) {
    case 'net.isolate':
      return `${fault.nodeId === CONTROLLER_ID ? 'The controller' : `Broker ${fault.nodeId}`} is isolated`;
    case 'net.stall':
      return `Broker ${fault.nodeId}'s fetches are stalled`;
    case 'disk.fill':
      return `Broker ${fault.nodeId}'s disk is full`;
    case 'net.cut':
    case 'net.delay': {
      const effect = fault.type === 'net.cut' ? 'Cut' : `Delay of ${fault.delayMs} ms`;
      const [from, to] = [nameOfEnd(fault.from), nameOfEnd(fault.to)];
      return fault.bothWays ? `${effect} between ${from} and ${to}` : `${effect} from ${from} to ${to}`;
    }
    case 'request.drop':
    case 'request.fail': {
      const ending = fault.count === 1 ? '' : 's';
      const client = fault.clientId === undefined ? '' : ` of ${fault.clientId}`;
      const where = fault.nodeId === undefined ? client : `${client} at ${nameOfEnd(fault.nodeId)}`;
      return fault.type === 'request.drop'
        ? `Drop ${fault.count} ${fault.api} ${fault.lose}${ending}${where}`
        : `Fail ${fault.count} ${fault.api} request${ending}${where} with ${errorName(fault.errorCode)}`;
    }
  }
}
