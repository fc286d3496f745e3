import type { ConnectionSpec, Secrets } from '../../../shared/connections/connection.ts';
import { UserError } from '../../../shared/user-error.ts';
import type { Endpoint } from '../scope.ts';

export const needsSecrets = ({ mechanism, tls, certificate }: ConnectionSpec): boolean =>
  mechanism !== null || (tls && certificate !== '');

/** The way to the brokers, with no guard on it. */
export async function endpointFor(spec: ConnectionSpec, secrets: Secrets | undefined): Promise<Endpoint> {
  const { bootstrapServers, tls, ca, certificate, mechanism, username } = spec;
  const { password = '', key = '', keyPassword } = secrets ?? {};
  if (mechanism && !password) throw new UserError(`Give the password of ${username}.`);
  if (tls && certificate && !key) throw new UserError('Give the private key of the client certificate.');
  const { secureDials } = await import('../../protocol/security/secure-dial.ts');
  const dialFrom = secureDials({
    tls: tls ? { ca, ...(certificate && { certificate, key, keyPassword }) } : undefined,
    login: mechanism ? { mechanism, username, password } : undefined,
  });
  return { bootstrapServers, dialFrom };
}

/** Whether secrets that were given for one may be sent by the other. */
export function isSameDestination(a: ConnectionSpec, b: ConnectionSpec): boolean {
  return JSON.stringify({ ...a, name: '' }) === JSON.stringify({ ...b, name: '' });
}
