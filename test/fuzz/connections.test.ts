import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { secureDials } from '../../src/main/protocol/security/secure-dial.ts';
import { clientProperties } from '../../src/main/tools/support/security.ts';
import { Workbench } from '../../src/main/workbench/workbench.ts';
import { ADMIN_SETTINGS } from '../../src/shared/settings/client.ts';
import { resolveSettings } from '../../src/shared/settings/parse.ts';
import { UserError } from '../../src/shared/user-error.ts';
import { scratch } from '../hosts/support.ts';
import { edited, editsOf, fuzz, ODD, OUR_OWN_ERROR, places, withOddJson } from './support.ts';

// Nothing here dials: a mangled address could be anybody's.

const SECRET = 'hunter2hunter2';
const PEM = '-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----';
const SIGNS = [...'\\"\'=:;#! \t\n\r\0\ufeff值', '\\\n', '\\u', '\\u00', '__proto__', 'constructor', '-----'];
const textEdits = editsOf(fc.array(fc.constantFrom(...SIGNS), { maxLength: 3 }));

/** What a tool makes of a file of client properties, and all that it says. */
function configure(text: string) {
  const outcome = { said: [], security: undefined };
  const terminal = {
    readFile: () => Buffer.from(text),
    warn: (line) => outcome.said.push(line),
    secure: (security) => secureDials((outcome.security = security)),
  };
  try {
    const given = clientProperties(terminal, ADMIN_SETTINGS, 'client.properties');
    resolveSettings('admin client', ADMIN_SETTINGS, given);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    outcome.said.push(error.message);
  }
  return outcome;
}

test.each(['SASL_PLAINTEXT', 'SASL_SSL'])(
  'mangled properties for %s are taken or refused, and never quote the password',
  (protocol) => {
    const sample = `bootstrap.servers=127.0.0.1:1
security.protocol=${protocol}
sasl.mechanism=PLAIN
sasl.jaas.config=PlainLoginModule required \\
  username="alice" \\
  password="${SECRET}";
ssl.truststore.certificates=${PEM.replaceAll('\n', ' \\\n')}
request.timeout.ms=5000
`;
    fc.assert(
      fc.property(textEdits, (edits) => {
        expect(configure(edited([...sample], edits).join('')).said.join()).not.toContain(SECRET);
      }),
      fuzz(150),
    );
  },
);

test.each([
  `sasl.jaas.config=PlainLoginModule required username="alice" password="\n${SECRET}";`,
  `ssl.key.password=\n${SECRET}`,
  `ssl.key.password=\n  my.${SECRET}=x`,
])('a password that is broken onto its own line is pointed at, and not quoted: %j', (text) => {
  expect(configure(text).said).toEqual([
    'Warning: the property on line 2 of client.properties is not known, and is ignored.',
  ]);
});

test('any password comes through both layers of quoting', () => {
  const passwords = fc.array(fc.constantFrom(...'\\"\'=:;#! \ta值😀', 'password=x', '//'), { minLength: 1 });
  fc.assert(
    fc.property(passwords, fc.constantFrom('\n', '\r\n', '\r'), (pieces, lineEnd) => {
      const password = pieces.join('');
      const quoted = password.replace(/["\\]/g, '\\$&').replaceAll('\\', '\\\\');
      const lines = [
        '\ufeffsecurity.protocol = SASL_PLAINTEXT',
        'sasl.mechanism: PLAIN',
        'sasl.jaas.config=PlainLoginModule required \\',
        `  password="${quoted}" username='alice';`,
      ];
      expect(configure(lines.join(lineEnd)).security.login).toEqual({
        mechanism: 'PLAIN',
        username: 'alice',
        password,
      });
    }),
    fuzz(300),
  );
});

test('a mangled connections.json keeps no workbench shut, and is never destroyed', () => {
  const spec = {
    name: 'a',
    bootstrapServers: '127.0.0.1:1',
    tls: true,
    ca: PEM,
    mechanism: 'PLAIN',
    username: 'u',
  };
  const saved = {
    connections: [
      { id: 'connection-1', spec, sealed: 'x' },
      { id: 'connection-2', spec: { name: 'b', bootstrapServers: '127.0.0.1:1' } },
    ],
  };
  const files = fc.oneof(
    textEdits.map((edits) => edited(JSON.stringify(saved), edits).join('')),
    fc.tuple(places, fc.constantFrom(...ODD)).map(([at, odd]) => withOddJson(JSON.stringify(saved), at, odd)),
  );
  const complaints = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => complaints.mockRestore());
  return fc.assert(
    fc.asyncProperty(files, async (text) => {
      const dataDir = scratch();
      writeFileSync(join(dataDir, 'connections.json'), text);
      const workbench = new Workbench(dataDir);
      try {
        const { value } = await workbench.call('getState', {});
        for (const { id } of value.scopes)
          expect(JSON.stringify(await workbench.call('describeConnection', {}, id))).not.toMatch(
            OUR_OWN_ERROR,
          );
      } finally {
        await workbench.close();
      }
      const kept = readdirSync(dataDir).filter((name) => name.startsWith('connections.json'));
      expect(kept.map((name) => readFileSync(join(dataDir, name), 'utf8'))).toEqual([text.toWellFormed()]);
    }),
    fuzz(60),
  );
});
