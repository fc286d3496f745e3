import type { Fault } from '../../shared/cluster/commands.ts';
import { CONTROLLER_ID } from '../../shared/cluster/spec.ts';
import { errorName } from '../../shared/error-codes.ts';
import { capitalised, formatDuration, plural } from '../ui/format.ts';

export type LinkEnd = string | number;

export function nameOfEnd(end: LinkEnd): string {
  if (end === CONTROLLER_ID) return 'the controller';
  if (end === 'outside') return 'outside clients';
  if (end === 'clients') return 'all clients';
  return typeof end === 'number' ? `broker ${end}` : end;
}

/** A fault in a few words, for the list of those in force. */
export function labelFault(fault: Fault): string {
  switch (fault.type) {
    case 'net.isolate':
      return `${capitalised(nameOfEnd(fault.nodeId))} is isolated`;
    case 'net.stall':
      return `Broker ${fault.nodeId}'s fetches are stalled`;
    case 'disk.fill':
      return `Broker ${fault.nodeId}'s disk is full`;
    case 'net.cut':
    case 'net.delay': {
      const effect = fault.type === 'net.cut' ? 'Cut' : `Delay of ${formatDuration(fault.delayMs)}`;
      const [from, to] = [nameOfEnd(fault.from), nameOfEnd(fault.to)];
      return fault.bothWays ? `${effect} between ${from} and ${to}` : `${effect} from ${from} to ${to}`;
    }
    case 'request.drop':
    case 'request.fail': {
      const client = fault.clientId === undefined ? '' : ` of ${fault.clientId}`;
      const where = fault.nodeId === undefined ? client : `${client} at ${nameOfEnd(fault.nodeId)}`;
      return fault.type === 'request.drop'
        ? `Drop ${plural(fault.count, `${fault.api} ${fault.lose}`)}${where}`
        : `Fail ${plural(fault.count, `${fault.api} request`)}${where} with ${errorName(fault.errorCode)}`;
    }
  }
}

export function touches(fault: Fault, end: LinkEnd): boolean {
  if ('from' in fault) return fault.from === end || fault.to === end;
  return fault.nodeId === end || ('clientId' in fault && fault.clientId === end);
}
