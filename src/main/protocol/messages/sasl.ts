import { defineApi } from '../schema/define.ts';
import { array, bytes, int64, string } from '../schema/fields.ts';
import { errorCode, optionalString } from './common.ts';

/** The clients send these two. No broker of the lab serves them. */
export const SaslHandshake = defineApi({
  name: 'SaslHandshake',
  key: 17,
  versions: [1, 1],
  request: { mechanism: string },
  response: { errorCode, mechanisms: array(string) },
  reject: (_request, errorCode) => ({ errorCode, mechanisms: [] }),
});

/** Every broker since Kafka 2.2 takes version 1, which tells when the session ends (KIP-368). */
export const SaslAuthenticate = defineApi({
  name: 'SaslAuthenticate',
  key: 36,
  versions: [1, 1],
  request: { authBytes: bytes },
  response: { errorCode, errorMessage: optionalString, authBytes: bytes, sessionLifetimeMs: int64 },
  reject: (_request, errorCode) => ({ errorCode, authBytes: Buffer.alloc(0), sessionLifetimeMs: 0 }),
});
