import { execFile } from 'node:child_process';
import { pbkdf2Sync } from 'node:crypto';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { runTool } from './jars.ts';

/** Known to every mechanism. The comma and the equals sign are what SCRAM has to escape. */
export const USER = { username: 'alice', password: 'pässword,=of-alice' };
export const SESSION_MS = 3000;

const STORE_PASSWORD = 'throwaway';

/** A self-signed certificate for 127.0.0.1 alone, so that `localhost` is a wrong name for it. */
export async function makeKeyStore(folder: string, name: string) {
  const path = join(folder, `${name}.p12`);
  const keytool = (...args: string[]) =>
    promisify(execFile)('keytool', [
      ...args,
      '-alias',
      name,
      '-keystore',
      path,
      '-storepass',
      STORE_PASSWORD,
    ]);
  await keytool(
    '-genkeypair',
    '-keyalg',
    'EC',
    '-dname',
    `CN=${name}`,
    '-ext',
    'SAN=ip:127.0.0.1',
    '-validity',
    '2',
  );
  const { stdout: certificate } = await keytool('-exportcert', '-rfc');
  return { path, certificate };
}

/** A broker's settings for a SASL_SSL listener named SECURE. Its sessions are short, so long tests renew them. */
export function secureListener(keyStorePath: string) {
  const jaas = (module: string, options = '') =>
    `org.apache.kafka.common.security.${module} required ${options};`;
  const escaped = USER.password.replace(
    /[^ -~]/g,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return {
    'listener.security.protocol.map': 'PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SECURE:SASL_SSL',
    'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512',
    'listener.name.secure.plain.sasl.jaas.config': jaas(
      'plain.PlainLoginModule',
      `user_${USER.username}="${escaped}"`,
    ),
    'listener.name.secure.scram-sha-256.sasl.jaas.config': jaas('scram.ScramLoginModule'),
    'listener.name.secure.scram-sha-512.sasl.jaas.config': jaas('scram.ScramLoginModule'),
    'listener.name.secure.connections.max.reauth.ms': String(SESSION_MS),
    'ssl.keystore.type': 'PKCS12',
    'ssl.keystore.location': keyStorePath,
    'ssl.keystore.password': STORE_PASSWORD,
  };
}

/** The storage tool takes a salted password, which spares it the characters that its own syntax uses. */
export function scramArguments(): string[] {
  const salt = Buffer.from('salt of the tests');
  return [256, 512].flatMap((bits) => {
    const salted = pbkdf2Sync(USER.password, salt, 4096, bits / 8, `sha${bits}`).toString('base64');
    const fields = `name=${USER.username},iterations=4096,salt="${salt.toString('base64')}",saltedpassword="${salted}"`;
    return ['--add-scram', `SCRAM-SHA-${bits}=[${fields}]`];
  });
}

export async function privateKeyOf(keyStorePath: string, name: string): Promise<string> {
  return (await runTool(join(import.meta.dirname, 'PrintKey.java'), [keyStorePath, name, STORE_PASSWORD]))
    .stdout;
}
