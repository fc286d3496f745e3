import type { Bilingual } from '../words.ts';

export const LAB_KINDS = ['tour', 'incident', 'challenge'] as const;
export type LabKind = (typeof LAB_KINDS)[number];

/** In the order of the course. */
export const TRACKS = [
  'basics',
  'producing',
  'consuming',
  'replication',
  'racks',
  'storage',
  'clients',
  'other',
] as const;
export type Track = (typeof TRACKS)[number];

/** What a step can ask to be shown. The last three are views of the topic that the step names as its focus. */
export const LAB_SCREENS = [
  'stage',
  'ledger',
  'producers',
  'consumers',
  'groups',
  'metadata',
  'terminal',
  'topics',
  'records',
  'replicas',
  'files',
] as const;
export type LabScreen = (typeof LAB_SCREENS)[number];

export const LAB_CLUSTERS = ['primary', 'standby'] as const;
export type LabCluster = (typeof LAB_CLUSTERS)[number];

export const MAX_LAB_LENGTH = 200_000;
/** A character takes up to three bytes. */
export const MAX_LAB_BYTES = MAX_LAB_LENGTH * 3;
const MAX_NAME_LENGTH = 60;

/** A name for a lab's file, from the words of any text. */
export function labNameFrom(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['lab'];
  return [...words.join('-')].slice(0, MAX_NAME_LENGTH).join('');
}

export interface LabListing {
  /** Its file's name, without the ending. */
  name: string;
  kind: LabKind;
  track: Track;
  order: number;
  title: Bilingual;
  summary: Bilingual | null;
}
