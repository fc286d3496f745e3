import { MAX_BASE_PORT } from '../../../shared/cluster/spec.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Task } from '../../runtime/task.ts';
import { tcpPorts } from '../../runtime/tcp.ts';

/** Clusters begin this far apart, which leaves each room for all its brokers. */
const STRIDE = 100;

/** The first of `count` ports in a row that can be listened on now, and are not `reserved`. */
export function* findFreePorts(
  host: string,
  from: number,
  count: number,
  reserved: ReadonlySet<number>,
): Task<number> {
  for (let first = from; first <= MAX_BASE_PORT; first += STRIDE) {
    const ports = Array.from({ length: count }, (_, index) => first + index);
    if (!ports.some((port) => reserved.has(port)) && (yield* areFree(host, ports))) return first;
  }
  throw new UserError(`No ${count} ports in a row are free on ${host}.`);
}

function* areFree(host: string, ports: number[]): Task<boolean> {
  try {
    for (const port of ports) yield* (yield* tcpPorts.listen(host, port, () => {})).close();
    return true;
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}
