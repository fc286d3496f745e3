import { z } from 'zod';

/** The host and client id of the workbench's own requests. */
export const WORKBENCH_HOST = 'workbench';

/** An actor's name is also its host and its client id, so it must not read as any other end of a link. */
export const actorNameSchema = z
  .string()
  .trim()
  .min(1, 'Give it a name.')
  .max(64, 'A name has at most 64 characters.')
  .refine((name) => !/^(\d+|broker-\d+|outside|clients)$/.test(name) && name !== WORKBENCH_HOST, {
    error: ({ input }) => `The name ${String(input)} is kept for the cluster's own use.`,
  });
