/** A node's id, an actor's name, `outside` for clients on sockets, or `clients` for all. */
export type LinkEnd = number | string;

/** One direction of a connection. */
export interface Route {
  readonly from: LinkEnd;
  readonly to: LinkEnd;
  /** The end that dialled. */
  readonly caller: LinkEnd;
  /** What the caller uses the connection for, so that a fault can single it out. */
  readonly purpose: string;
}

/** The host of every client that comes in by a socket. */
export const OUTSIDE_HOST = 'outside';
/** As the end of a link: every client, built in or outside. */
export const EVERY_CLIENT = 'clients';
/** The purpose of the connections over which followers fetch. */
export const REPLICATION = 'replication';

export const isNode = (host: LinkEnd): boolean => typeof host === 'number';
const isEnd = (end: LinkEnd, host: LinkEnd): boolean =>
  end === host || (end === EVERY_CLIENT && !isNode(host));

export function isAlongLink(
  link: { from: LinkEnd; to: LinkEnd; bothWays: boolean },
  { from, to }: Route,
): boolean {
  return (
    (isEnd(link.from, from) && isEnd(link.to, to)) ||
    (link.bothWays && isEnd(link.from, to) && isEnd(link.to, from))
  );
}
