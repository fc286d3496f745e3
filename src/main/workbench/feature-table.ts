import { SNAPSHOT_PARAMETERS } from '../../shared/api/snapshots.ts';
import type { FeatureEntry } from './feature.ts';

export const FEATURES: readonly FeatureEntry[] = [
  {
    methods: SNAPSHOT_PARAMETERS,
    load: async (bench) => new (await import('./snapshots/snapshots.ts')).Snapshots(bench),
  },
];
