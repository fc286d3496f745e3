import { LAB_PARAMETERS } from '../../shared/api/labs.ts';
import { MIRROR_PARAMETERS } from '../../shared/api/mirrors.ts';
import { RECORD_FILE_PARAMETERS } from '../../shared/api/record-files.ts';
import { SNAPSHOT_PARAMETERS } from '../../shared/api/snapshots.ts';
import type { FeatureEntry } from './feature.ts';

/** A folder that has it may have mirrors to resume, which cannot wait for a question. */
export const MIRRORS_FILE = 'mirrors.json';

export const FEATURES: readonly FeatureEntry[] = [
  {
    methods: MIRROR_PARAMETERS,
    load: async (bench) => new (await import('./mirrors/mirrors.ts')).Mirrors(bench),
  },
  {
    methods: SNAPSHOT_PARAMETERS,
    load: async (bench) => new (await import('./snapshots/snapshots.ts')).Snapshots(bench),
  },
  { methods: LAB_PARAMETERS, load: async (bench) => (await import('./labs/labs.ts')).labsFeature(bench) },
  {
    methods: RECORD_FILE_PARAMETERS,
    load: async (bench) => new (await import('./record-files.ts')).RecordFiles(bench),
  },
];
