import type { Fault } from './fault.ts';

type Host = number | string;

/** The host of every client that comes in by a socket. */
export const OUTSIDE_HOST = 'outside';
/** As the end of a link: every client, built in or outside. */
export const EVERY_CLIENT = 'clients';
/** The purpose of the connections over which followers fetch. */
export const REPLICATION = 'replication';

export const isNode = (host: Host): boolean => typeof host === 'number';
const isEnd = (end: Host, host: Host): boolean => end === host || (end === EVERY_CLIENT && !isNode(host));

/** Whether the fault blocks or delays one direction of a connection. */
export function affects(
  fault: Fault,
  { from, to, caller, purpose }: { from: Host; to: Host; caller: Host; purpose: string },
): boolean {
  switch (fault.type) {
    case 'net.isolate':
      return isNode(from) && isNode(to) && (from === fault.nodeId || to === fault.nodeId);
    case 'net.stall':
      return purpose === REPLICATION && caller === fault.nodeId;
    case 'net.cut':
    case 'net.delay':
      return (
        (isEnd(fault.from, from) && isEnd(fault.to, to)) ||
        (fault.bothWays && isEnd(fault.from, to) && isEnd(fault.to, from))
      );
    case 'request.drop':
    case 'request.fail':
    case 'disk.fill':
      return false;
  }
}
