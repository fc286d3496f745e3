import type { TopicStatus } from '../../shared/cluster/status.ts';
import type { HeldReplica, Holding } from '../cluster/holdings.ts';

/** The least room that a tile takes, with its gap. */
const TILE_PX = { full: { width: 94, height: 74 }, compact: { width: 116, height: 30 } };
/** Tiles grow by up to this much where there is room to spare. */
const MOST_GROWTH = 1.5;
/** A topic with more replicas than this on a broker shows only so many, even when unfolded by hand. */
const MOST_REPLICAS = 24;

/** They leave room for a broker's first fault, so that it makes nothing scroll. */
const FAULT_LINE_PX = 30;

type TileSize = keyof typeof TILE_PX;

type Tile = { key: string } & (
  | { type: 'replica'; topic: TopicStatus; replica: HeldReplica }
  | { type: 'folded'; holding: Holding }
  /** What there was no room for: the rest of a topic, or else other topics. */
  | { type: 'more'; count: number; topic?: TopicStatus }
  | { type: 'gap' }
);

export interface Plan {
  size: TileSize;
  columns: number;
  /** The height of a row of tiles, with its gap. */
  rowPx: number;
  unfolded: TopicStatus[];
  /** By broker id. */
  tiles: Map<number, Tile[]>;
}

export interface Brief {
  topics: readonly TopicStatus[];
  /** By broker id. */
  holdings: ReadonlyMap<number, readonly Holding[]>;
  /** Whether a topic is unfolded, by its id, where the user has said. */
  choices: ReadonlyMap<string, boolean>;
  /** What one broker has for its tiles. */
  room: { widthPx: number; heightPx: number };
}

/** Shows as many replicas as fit without scrolling, in full tiles unless compact ones show more topics. */
export function planTiles(brief: Brief): Plan {
  const [full, compact] = [fit(brief, 'full'), fit(brief, 'compact')];
  const { size, columns, slots, unfolded } =
    full.slots > 0 && full.unfolded.size >= compact.unfolded.size ? full : compact;
  const slotsOf = (topic: TopicStatus): number => (unfolded.has(topic) ? topic.partitions.length : 1);
  // Where there is room, a partition has the same place on every broker, so that its replicas can be compared.
  const isAligned = brief.topics.reduce((sum, topic) => sum + slotsOf(topic), 0) <= slots;
  // Folding a single replica would save nothing.
  const isOpen = ({ topic, replicas }: Holding): boolean =>
    unfolded.has(topic) || (replicas.length === 1 && !brief.choices.has(topic.id));
  const tiles = new Map<number, Tile[]>();
  for (const [brokerId, held] of brief.holdings) {
    const own = isAligned ? alignedTiles(brief.topics, held, unfolded) : packedTiles(held, isOpen, slots);
    tiles.set(brokerId, held.length > 0 ? own : []);
  }
  const most = Math.max(1, ...Array.from(tiles.values(), ({ length }) => length));
  const rows = Math.ceil(most / columns);
  const { height } = TILE_PX[size];
  const rowPx = Math.floor(
    Math.min(height * MOST_GROWTH, Math.max(height, (brief.room.heightPx - FAULT_LINE_PX) / rows)),
  );
  return {
    size,
    columns: Math.min(columns, Math.max(most, Math.ceil(columns / MOST_GROWTH))),
    rowPx,
    unfolded: [...unfolded],
    tiles,
  };
}

function fit({ topics, holdings, choices, room }: Brief, size: TileSize) {
  const { width, height } = TILE_PX[size];
  const columns = Math.max(1, Math.floor(room.widthPx / width));
  const slots = columns * Math.max(size === 'compact' ? 1 : 0, Math.floor(room.heightPx / height));
  const loads = Array.from(holdings.values(), (held) => ({
    used: held.length,
    counts: new Map(held.map(({ topic, replicas }) => [topic, replicas.length])),
  }));
  const unfolded = new Set<TopicStatus>();
  for (const topic of topics) {
    const extra = ({ counts }: (typeof loads)[number]): number => (counts.get(topic) ?? 1) - 1;
    const fits = loads.every((load) => extra(load) === 0 || load.used + extra(load) <= slots);
    if (!(choices.get(topic.id) ?? (fits && !topic.internal))) continue;
    unfolded.add(topic);
    // What is unfolded by hand makes the picture taller, and folds nothing else.
    if (fits) for (const load of loads) load.used += extra(load);
  }
  return { size, columns, slots, unfolded };
}

const replicaTile = (topic: TopicStatus, replica: HeldReplica): Tile => ({
  key: `${topic.id}-${replica.partition.partition}`,
  type: 'replica',
  topic,
  replica,
});

const foldedTile = (holding: Holding): Tile => ({ key: holding.topic.id, type: 'folded', holding });

function alignedTiles(
  topics: readonly TopicStatus[],
  held: readonly Holding[],
  unfolded: Set<TopicStatus>,
): Tile[] {
  return topics.flatMap((topic): Tile | Tile[] => {
    const holding = held.find((each) => each.topic === topic);
    if (!unfolded.has(topic)) return holding ? foldedTile(holding) : { key: topic.id, type: 'gap' };
    return topic.partitions.map((partition) => {
      const replica = holding?.replicas.find((each) => each.partition === partition);
      return replica
        ? replicaTile(topic, replica)
        : { key: `${topic.id}-${partition.partition}`, type: 'gap' };
    });
  });
}

function packedTiles(held: readonly Holding[], isOpen: (holding: Holding) => boolean, slots: number): Tile[] {
  const shown = held.length > slots ? held.slice(0, Math.max(1, slots - 1)) : held;
  const tiles = shown.flatMap((holding) => (isOpen(holding) ? unfoldedTiles(holding) : foldedTile(holding)));
  return shown.length < held.length
    ? [...tiles, { key: '', type: 'more', count: held.length - shown.length }]
    : tiles;
}

function unfoldedTiles({ topic, replicas }: Holding): Tile[] {
  if (replicas.length <= MOST_REPLICAS) return replicas.map((replica) => replicaTile(topic, replica));
  const troubledFirst = replicas.toSorted((a, b) => Number(a.inSync) - Number(b.inSync));
  return [
    ...troubledFirst.slice(0, MOST_REPLICAS).map((replica) => replicaTile(topic, replica)),
    { key: topic.id, type: 'more', count: replicas.length - MOST_REPLICAS, topic },
  ];
}
