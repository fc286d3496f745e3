import type { PreviewRow } from '../../../shared/actors/pipeline.ts';
import type { ProducerFailure } from '../../../shared/actors/producer.ts';

/** Where one key went, each time that it came up. No partitions means any. */
export interface KeyRow {
  key: string | null;
  times: number;
  partitions: number[];
  grownPartitions: number[];
  moves: boolean;
  java: number | null;
  librdkafka: number | null;
  failure: ProducerFailure | undefined;
}

export function distinctPartitions(partitions: readonly (number | null)[]): number[] {
  return [...new Set(partitions)].filter((partition) => partition !== null).sort((a, b) => a - b);
}

/** The commonest first. */
export function keyRowsOf(rows: readonly PreviewRow[]): KeyRow[] {
  return [...Map.groupBy(rows, ({ given }) => given.key)]
    .map(([key, all]) => ({
      key,
      times: all.length,
      partitions: distinctPartitions(all.map(({ partition }) => partition)),
      grownPartitions: distinctPartitions(all.map(({ grownPartition }) => grownPartition)),
      moves: all.some(({ partition, grownPartition }) => partition !== grownPartition),
      java: all[0]?.java ?? null,
      librdkafka: all[0]?.librdkafka ?? null,
      failure: all.find(({ failure }) => failure)?.failure,
    }))
    .sort((a, b) => b.times - a.times);
}
