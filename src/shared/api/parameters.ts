import { z } from 'zod';

export const nothing = z.strictObject({});
export const limit = z.int().min(1).max(1000).default(100);
export const skip = z.int().min(0).default(0);
