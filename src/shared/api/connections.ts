import { z } from 'zod';
import { connectionSchema, secretsSchema, type ConnectionSpec } from '../connections/connection.ts';
import { nothing } from './parameters.ts';

/** With `id` it is an edit, where secrets left empty stay as they were unless they would go somewhere else. */
const draft = z.strictObject({
  id: z.string().optional(),
  spec: connectionSchema,
  secrets: secretsSchema.prefault({}),
});

/** All but the first two act on the question's scope. No answer holds a secret. */
export const CONNECTION_PARAMETERS = {
  testConnection: draft,
  /** Gives its scope, which is then closed and locked. */
  saveConnection: draft,
  describeConnection: nothing,
  openConnection: nothing,
  closeConnection: nothing,
  /** Locking stops its producers and consumers. */
  lockConnection: z.strictObject({ locked: z.boolean() }),
  /** Forgets it with its secrets, producers and consumers. The cluster is not touched. */
  deleteConnection: nothing,
};

export interface ConnectionResults {
  testConnection: { brokerCount: number };
  saveConnection: string;
  describeConnection: { spec: ConnectionSpec; secrets: 'keychain' | 'memory' | 'none' };
  openConnection: null;
  closeConnection: null;
  lockConnection: null;
  deleteConnection: null;
}
