import type { FeatureEntry } from './feature.ts';

export const FEATURES: readonly FeatureEntry[] = [];
