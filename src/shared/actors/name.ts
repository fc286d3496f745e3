import { z } from 'zod';

/** An actor's name is also its host and its client id, so it must not read as any other end of a link. */
export const actorNameSchema = z
  .string()
  .trim()
  .min(1, 'Give it a name.')
  .max(64, 'A name has at most 64 characters.')
  .refine((name) => !/^(\d+|broker-\d+|outside|clients|workbench)$/.test(name), {
    error: ({ input }) => `The name ${String(input)} is kept for the cluster's own use.`,
  });
