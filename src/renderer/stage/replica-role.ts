import type { HeldReplica } from '../cluster/holdings.ts';

export type Role = 'leader' | 'follower' | 'deposed' | 'damaged' | 'offline' | 'arriving' | 'leaving';

/** What the broker takes itself for, set against what the controller has decided. */
export function roleOf({ partition, log }: HeldReplica, brokerId: number): Role {
  if (log?.damage) return 'damaged';
  if (log?.role === 'leader') return partition.leader === brokerId ? 'leader' : 'deposed';
  if (log?.role !== 'follower') return 'offline';
  if (partition.addingReplicas.includes(brokerId)) return 'arriving';
  return partition.removingReplicas.includes(brokerId) ? 'leaving' : 'follower';
}

export type Cell = 'committed' | 'written' | 'missing';

const CELLS = 10;

/** The partition's last few offsets, which are the same for each of its replicas, as this one holds them. */
export function cellsOf({ partition, log }: HeldReplica): Cell[] {
  const firstOffset = Math.max(CELLS, ...partition.logs.map(({ logEndOffset }) => logEndOffset)) - CELLS;
  return Array.from({ length: CELLS }, (_, index) => {
    const offset = firstOffset + index;
    if (!log || offset < log.logStartOffset || offset >= log.logEndOffset) return 'missing';
    return offset < log.highWatermark ? 'committed' : 'written';
  });
}
