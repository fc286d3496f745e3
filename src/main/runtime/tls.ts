import { X509Certificate } from 'node:crypto';
import { isIP } from 'node:net';
import type { SecureContext, TLSSocket } from 'node:tls';
import type { TlsOptions } from '../../shared/connections/security.ts';
import { UserError } from '../../shared/user-error.ts';
import { connect, type Socket } from './tcp.ts';

/** Taken when first needed, since loading it slows every start. */
const tls = () => process.getBuiltinModule('node:tls');

/** A way to make TLS connections. It throws at once if a certificate or key cannot be read. */
export function tlsConnector(options: TlsOptions): (address: string) => Socket {
  const secureContext = contextOf(options);
  return (address) =>
    connect(address, (target) => {
      const servername = isIP(target.host) ? undefined : target.host;
      // Said outright, so that no variable of the environment can switch it off.
      const socket = tls().connect({ ...target, servername, secureContext, rejectUnauthorized: true });
      return socket.on('error', (error) => Object.assign(error, { isUntrusted: isUntrusted(socket) }));
    });
}

const isUntrusted = (socket: TLSSocket): boolean => Boolean(socket.authorizationError);

/** Why TLS failed, if it was TLS that did. Trying again will not help. */
export function tlsRefusal(address: string, error: Error | undefined): string | undefined {
  const { code = '', isUntrusted = false } = (error ?? {}) as { code?: string; isUntrusted?: boolean };
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID')
    return `The certificate of ${address} is for another host name. Connect by a name that it lists.`;
  if (code === 'CERT_HAS_EXPIRED' || code === 'CERT_NOT_YET_VALID')
    return `The certificate of ${address} has expired, or is not valid yet.`;
  if (isUntrusted)
    return `The certificate of ${address} is not trusted (${code}). Give the certificate of the authority that signed it.`;
  if (/^ERR_SSL_.*ALERT.*(CERTIFICATE|UNKNOWN_CA)/.test(code))
    return `The broker at ${address} asks for a client certificate that it trusts.`;
  if (code.startsWith('ERR_SSL_')) return `TLS with ${address} failed (${code}). That port may not use TLS.`;
  return undefined;
}

function contextOf({ ca, certificate, key, keyPassword }: TlsOptions): SecureContext {
  if (Boolean(certificate) !== Boolean(key))
    throw new UserError('A client certificate and its private key go together. Give both, or neither.');
  try {
    // OpenSSL passes over what it cannot read, which would later look like the broker's fault.
    if (ca) new X509Certificate(ca);
  } catch {
    throw new UserError(
      'The CA certificate cannot be read. It must be PEM, from its BEGIN line to its END line.',
    );
  }
  const roots = ca || [...tls().getCACertificates('default'), ...tls().getCACertificates('system')];
  try {
    return tls().createSecureContext({ ca: roots, cert: certificate, key, passphrase: keyPassword });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(
      `The client certificate or its key cannot be used (${code}). Both must be PEM and belong together, and an encrypted key needs its password.`,
    );
  }
}
