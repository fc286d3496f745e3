import { computed, type ComputedRef } from 'vue';
import type { ProducerSpec } from '../../shared/actors/producer.ts';
import type { ImportOptions } from '../../shared/api/record-files.ts';
import { resolveProducerSettings } from '../../shared/settings/producer.ts';
import type { Choice } from '../ui/choice.ts';
import { useWorld } from '../workbench/store.ts';
import { useQuery } from '../workbench/use-query.ts';
import { t } from './words.ts';

type Partitioner = ImportOptions['partitioner'];

function partitionerOf({ partitioner: code, settings }: ProducerSpec): Partitioner {
  if (code !== null) return { code };
  const { 'lab.partitioner': builtIn, 'partitioner.ignore.keys': ignoresKeys } =
    resolveProducerSettings(settings);
  return ignoresKeys && builtIn !== 'round-robin' ? 'sticky' : builtIn;
}

/** The built-in ones, the saved functions, and each producer's own. */
export function usePartitioners(): ComputedRef<(Choice<string> & { partitioner: Partitioner })[]> {
  const world = useWorld();
  const functions = useQuery('listFunctions', () => ({}));
  return computed(() => [
    { value: 'file', label: t.partitioners.file, partitioner: undefined },
    ...(['murmur2', 'crc32', 'round-robin'] as const).map((value) => ({
      value,
      label: t.partitioners[value],
      partitioner: value,
    })),
    ...(functions.value ?? [])
      .filter(({ kind }) => kind === 'partitioner')
      .map(({ name, code }) => ({ value: `saved ${name}`, label: t.saved(name), partitioner: { code } })),
    ...world.value.producers.map(({ spec }) => ({
      value: `producer ${spec.name}`,
      label: t.producer(spec.name),
      partitioner: partitionerOf(spec),
    })),
  ]);
}
