import {
  SASL_MECHANISMS,
  type Login,
  type Security,
  type TlsOptions,
} from '../../../shared/connections/security.ts';
import { UserError } from '../../../shared/user-error.ts';
import { onlyKnown, parsePairs, propertiesOf, readProperties, type Properties } from './properties.ts';
import { readText } from './text.ts';
import type { Terminal } from './tool.ts';

const PROTOCOLS = ['PLAINTEXT', 'SSL', 'SASL_PLAINTEXT', 'SASL_SSL'];
const SECURITY_PROPERTY =
  /^(security\.protocol|sasl\.(mechanism|jaas\.config)|ssl\.(key\.password|endpoint\.identification\.algorithm|(trust|key)store\.(type|location|certificates|certificate\.chain|key)))$/;
const JAAS_OPTION = /(\w+)\s*=\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|([^\s;]+))/g;
const PEM_BLOCK = /(-----BEGIN ([A-Z ]+)-----)(.*?)(-----END \2-----)/gs;

/**
 * Acts on the security properties of a file and of flags, and returns the others that the table has. No message
 * quotes a secret. One that is broken onto a line of its own reads as a name, so the file's go by their lines.
 */
export function clientProperties(
  terminal: Terminal,
  table: object,
  path: string | undefined,
  pairs?: readonly string[],
): Properties {
  const entries = readProperties(terminal, path);
  const places = new Map(entries.map(({ name, line }) => [name, `on line ${line} of ${path}`]));
  const given = applySecurity(terminal, { ...propertiesOf(entries), ...parsePairs(pairs) });
  return onlyKnown(terminal, table, given, (name) => places.get(name) ?? name);
}

function applySecurity(terminal: Terminal, given: Properties): Properties {
  const protocol = (given['security.protocol'] ?? 'PLAINTEXT').trim().toUpperCase();
  if (!PROTOCOLS.includes(protocol))
    throw new UserError(`security.protocol must be one of ${PROTOCOLS.join(', ')}.`);
  if (protocol !== 'PLAINTEXT') {
    if (!terminal.secure)
      throw new UserError(`security.protocol=${protocol} is not supported: only PLAINTEXT is.`);
    const security: Security = {
      tls: protocol.endsWith('SSL') ? tlsOf(terminal, given) : undefined,
      login: protocol.startsWith('SASL') ? loginOf(given) : undefined,
    };
    terminal.secure(security);
  }
  return Object.fromEntries(Object.entries(given).filter(([name]) => !SECURITY_PROPERTY.test(name)));
}

function loginOf(given: Properties): Login {
  const mechanism = SASL_MECHANISMS.find((name) => name === given['sasl.mechanism']?.trim().toUpperCase());
  if (!mechanism) throw new UserError(`sasl.mechanism must be one of ${SASL_MECHANISMS.join(', ')}.`);
  const { username, password } = Object.fromEntries(
    [...(given['sasl.jaas.config'] ?? '').matchAll(JAAS_OPTION)].map(
      ([, name = '', double, single, bare]) => [name, (double ?? single)?.replace(/\\(.)/g, '$1') ?? bare],
    ),
  );
  if (!username || !password) throw new UserError('sasl.jaas.config must give a username and a password.');
  return { mechanism, username, password };
}

function tlsOf(terminal: Terminal, given: Properties): TlsOptions {
  if (given['ssl.endpoint.identification.algorithm']?.trim() === '')
    terminal.warn(
      'Warning: host names are always verified, whatever ssl.endpoint.identification.algorithm says.',
    );
  const pem = (store: string, inline: string, label: string): string | undefined => {
    const path = given[`ssl.${store}.location`]?.trim();
    if (path && given[`ssl.${store}.type`]?.trim().toUpperCase() !== 'PEM')
      throw new UserError(`ssl.${store}.type must be PEM. Export the store with keytool or openssl.`);
    const text = path ? readText(terminal, path) : given[`ssl.${store}.${inline}`];
    if (text === undefined) return undefined;
    // A properties file joins the lines of a value, and OpenSSL wants them apart.
    const blocks = [...text.matchAll(PEM_BLOCK)].flatMap(([, begin, kind = '', body = '', end]) =>
      kind.endsWith(label) ? [begin, ...(body.replace(/\s/g, '').match(/.{1,64}/g) ?? []), end] : [],
    );
    if (blocks.length === 0) throw new UserError(`The ${store} holds no ${label.toLowerCase()} in PEM.`);
    return blocks.join('\n');
  };
  return {
    ca: pem('truststore', 'certificates', 'CERTIFICATE'),
    certificate: pem('keystore', 'certificate.chain', 'CERTIFICATE'),
    key: pem('keystore', 'key', 'PRIVATE KEY'),
    keyPassword: given['ssl.key.password'],
  };
}
