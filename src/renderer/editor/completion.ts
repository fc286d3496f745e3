import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { CLUSTER_METHODS } from '../../shared/actors/partitioner-templates.ts';

const PREFIX = 'cluster.';
const options = Object.entries(CLUSTER_METHODS).map(([label, info]) => ({
  label,
  info,
  apply: `${label}(topic)`,
  type: 'method',
}));

/** Offers what a partitioner may ask of its `cluster`. */
export function completeCluster(context: CompletionContext): CompletionResult | null {
  const typed = context.matchBefore(/\bcluster\.\w*/);
  return typed && { from: typed.from + PREFIX.length, options };
}
