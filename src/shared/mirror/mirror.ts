import { z } from 'zod';
import { wholeNumberSchema } from '../cluster/spec.ts';
import type { Omission } from './omissions.ts';

/** It goes in front of topics' names, where a dot would read as a further hop. */
const aliasSchema = z
  .string()
  .trim()
  .regex(/^[\w-]{1,64}$/, 'An alias has 1 to 64 characters: ASCII letters, digits, _ and -.');

const patternsSchema = z
  .string()
  .trim()
  .max(2000)
  .transform((given) => given || '.*')
  .default('.*');

/** The defaults are MirrorMaker 2's, but for the checkpoints, which it makes once a minute. */
export const mirrorOptionsShape = {
  /** Regular expressions for whole names, with commas between them. */
  topics: patternsSchema,
  groups: patternsSchema,
  sourceAlias: aliasSchema.default('source'),
  targetAlias: aliasSchema.default('target'),
  /** Topics keep their names. Otherwise `t` becomes `SOURCE_ALIAS.t`. */
  identity: z.boolean().default(false),
  /** Commits translated offsets for the target's idle groups. */
  syncGroups: z.boolean().default(false),
  offsetLagMax: wholeNumberSchema('offset.lag.max', 0).default(100),
  checkpointMs: wholeNumberSchema('The time between checkpoints', 100, 3_600_000).default(5000),
};

export type MirrorOptions = z.output<z.ZodObject<typeof mirrorOptionsShape>>;

export interface MirroredPartition {
  topic: string;
  targetTopic: string;
  partition: number;
  /** The target has acknowledged every record of the source before this offset. */
  position: number;
  /** Where the source's committed records were last seen to end. */
  sourceEnd: number;
  /** Where `position` lies on the target, whose log is longer once the source has gone back. Null at first. */
  targetEnd: number | null;
  /** In offsets, so transaction markers and aborted records count. */
  lag: number;
  /** Offsets that the source deleted before the mirror had read them. */
  expired: number;
  problem: string | null;
}

/** Where a group stands on the source, and where it can go on from on the target. */
export interface GroupCheckpoint {
  group: string;
  topic: string;
  targetTopic: string;
  partition: number;
  sourceOffset: number;
  targetOffset: number;
  /** `ahead` and `active` say why the target's group was left alone. */
  state: 'translated' | 'committed' | 'ahead' | 'active';
}

export interface MirrorStatus {
  /** Since it started. */
  records: number;
  lag: number;
  partitions: MirroredPartition[];
  checkpoints: GroupCheckpoint[];
  leftOut: Omission[];
  /** What it is waiting out. */
  problem: string | null;
}

export const remoteName = (
  { identity, sourceAlias }: Pick<MirrorOptions, 'identity' | 'sourceAlias'>,
  topic: string,
): string => (identity ? topic : `${sourceAlias}.${topic}`);
