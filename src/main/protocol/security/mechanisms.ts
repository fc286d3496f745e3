import { createHash, createHmac, pbkdf2Sync, randomBytes } from 'node:crypto';
import type { Login } from '../../../shared/connections/security.ts';
import { UserError } from '../../../shared/user-error.ts';

/** Yields each message of the client's, and is given the broker's answer. It throws if that is wrong. */
export type Exchange = Generator<string, void, string>;

/** Fewer would make a captured proof cheap to crack, and many more would hold up the thread. */
const ITERATIONS = { min: 4096, max: 100_000 };

export function exchangeFor(login: Login, address: string): Exchange {
  return login.mechanism === 'PLAIN' ? plain(login) : scram(login, address);
}

/** RFC 4616. */
function* plain({ username, password }: Login): Exchange {
  yield `\0${username}\0${password}`;
}

/** RFC 5802. Like Kafka, it takes the password's UTF-8 as it is, with no SASLprep. */
function* scram(login: Login, address: string): Exchange {
  const digest = login.mechanism === 'SCRAM-SHA-256' ? 'sha256' : 'sha512';
  const hmac = (key: Buffer, text: string): Buffer => createHmac(digest, key).update(text).digest();
  const impostor = (): UserError =>
    new UserError(`The broker at ${address} did not prove that it knows the password, so it is not trusted.`);

  const nonce = randomBytes(24).toString('hex');
  const first = `n=${login.username.replaceAll('=', '=3D').replaceAll(',', '=2C')},r=${nonce}`;
  const challenge = yield `n,,${first}`;
  const [, joined = '', salt = '', count] = /^r=([^,]+),s=([^,]+),i=(\d+)/.exec(challenge) ?? [];
  const iterations = Number(count);
  if (!joined.startsWith(nonce) || iterations < ITERATIONS.min || iterations > ITERATIONS.max)
    throw impostor();

  const salted = saltedPassword(login, digest, salt, iterations);
  const clientKey = hmac(salted, 'Client Key');
  const last = `c=biws,r=${joined}`;
  const transcript = `${first},${challenge},${last}`;
  const signature = hmac(createHash(digest).update(clientKey).digest(), transcript);
  const proof = Buffer.from(clientKey.map((byte, index) => byte ^ signature.readUInt8(index)));
  const [verdict] = (yield `${last},p=${proof.toString('base64')}`).split(',');
  if (verdict !== `v=${hmac(hmac(salted, 'Server Key'), transcript).toString('base64')}`) throw impostor();
}

/** Salting is slow by design, and every broker of a cluster asks for the same. */
const lastSalted = new WeakMap<Login, { recipe: string; salted: Buffer }>();

function saltedPassword(login: Login, digest: 'sha256' | 'sha512', salt: string, iterations: number): Buffer {
  const recipe = `${salt},${iterations}`;
  const known = lastSalted.get(login);
  if (known?.recipe === recipe) return known.salted;
  const length = digest === 'sha256' ? 32 : 64;
  const salted = pbkdf2Sync(login.password, Buffer.from(salt, 'base64'), iterations, length, digest);
  lastSalted.set(login, { recipe, salted });
  return salted;
}
