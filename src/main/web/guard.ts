import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/** Any port, since a tunnel may change it. It is the name that a rebound domain cannot fake. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;

/** The request's path after the token, or why it is refused. */
export function admit(request: IncomingMessage, token: string): { path: string } | { refusal: string } {
  const { host = '', origin } = request.headers;
  if (!LOOPBACK_HOST.test(host)) return { refusal: 'Brokerlab answers only as 127.0.0.1 or localhost.' };
  // Browsers name the origin of every socket and POST. Other programs name none, and need only the token.
  if (origin !== undefined && origin !== `http://${host}`) {
    return { refusal: 'Brokerlab answers only its own page.' };
  }
  const [, first = '', path = ''] = /^\/([^/?]*)([^?]*)/.exec(request.url ?? '') ?? [];
  const given = Buffer.from(first);
  return given.length === token.length && timingSafeEqual(given, Buffer.from(token))
    ? { path }
    : { refusal: 'Open the whole link that Brokerlab printed. It changes at every launch.' };
}
