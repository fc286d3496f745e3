import { z } from 'zod';
import { clusterNameSchema } from '../cluster/spec.ts';
import { SASL_MECHANISMS } from './security.ts';

const pem = z.string().trim().max(1_000_000).default('');
const publicPem = pem.refine(
  (text) => !text.includes('PRIVATE KEY'),
  'A certificate must not hold a private key.',
);

/** All of a connection that may be saved in clear, and shown. */
export const connectionSchema = z
  .object({
    name: clusterNameSchema,
    bootstrapServers: z
      .string()
      .transform((text) =>
        text
          .split(/[\s,;，]+/)
          .filter(Boolean)
          .join(','),
      )
      // It is never quoted, since what is pasted here may be a URL with a password in it.
      .refine(
        (text) =>
          text.split(',').every((entry) => /^(\w+:\/\/)?([\w.-]+|\[[\da-f:.]+\]):\d{1,5}$/i.test(entry)),
        'Give the bootstrap servers as host:port, with commas between them.',
      ),
    tls: z.boolean().default(false),
    /** Empty for the system's roots. */
    ca: publicPem,
    certificate: publicPem,
    mechanism: z.enum(SASL_MECHANISMS).nullable().default(null),
    username: z.string().trim().max(1000).default(''),
    allowClearPassword: z.boolean().default(false),
  })
  .refine(({ mechanism, username }) => !mechanism || username !== '', 'Give the user name.')
  .refine(
    ({ mechanism, tls, allowClearPassword }) => mechanism !== 'PLAIN' || tls || allowClearPassword,
    'PLAIN without TLS sends the password in clear. Switch TLS on, choose SCRAM, or allow it.',
  );

export const secretsSchema = z.object({
  password: z.string().max(10_000).default(''),
  key: pem,
  keyPassword: z.string().max(10_000).default(''),
});

export type ConnectionSpec = z.output<typeof connectionSchema>;
export type Secrets = z.output<typeof secretsSchema>;

/** How the picture of a real cluster stands. */
export interface RemoteStatus {
  /** When the cluster last answered. */
  seenAtMs: number;
  /** Why the last look failed. What is shown is then as old as `seenAtMs`. */
  failure: string | null;
  /** What the last look could not read, as when an ACL denies it. */
  gaps: string[];
  /** Groups that are listed and whose turn to be read has not come. */
  unreadGroups: number;
}
