import { z } from 'zod';
import { MAX_NAME_LENGTH } from '../cluster/spec.ts';

export const nameSchema = z
  .string()
  .trim()
  .min(1, 'Give it a name.')
  .max(MAX_NAME_LENGTH, `A name has at most ${MAX_NAME_LENGTH} characters.`);

/** An actor's name is also its host and its client id, so it must not read as any other end of a link. */
export const actorNameSchema = nameSchema.refine(
  (name) => !/^(\d+|broker-\d+|outside|clients|workbench)$/.test(name),
  {
    error: ({ input }) => `The name ${String(input)} is kept for the cluster's own use.`,
  },
);
