import type { MetadataNode } from './tree.ts';

type Change = 'added' | 'removed' | 'changed';

/** A node as it is, beside what it was when the user last marked everything as seen. */
interface Pair {
  readonly node: MetadataNode;
  readonly before: MetadataNode | undefined;
  readonly change: Change | undefined;
}

export interface Row extends Pair {
  readonly key: string;
  readonly parentKey: string;
  readonly path: string;
  readonly level: number;
  readonly position: number;
  readonly siblings: number;
  /** Undefined for a node with nothing below it. */
  readonly isOpen: boolean | undefined;
  readonly changesBelow: number;
}

function paired(nodes: readonly MetadataNode[], earlier: readonly MetadataNode[]): Pair[] {
  const gone = new Map(earlier.map((node) => [node.name, node]));
  const pairs = nodes.map((node): Pair => {
    const before = gone.get(node.name);
    gone.delete(node.name);
    return { node, before, change: !before ? 'added' : before.value === node.value ? undefined : 'changed' };
  });
  return [
    ...pairs,
    ...Array.from(gone.values(), (node): Pair => ({ node, before: node, change: 'removed' })),
  ];
}

function childrenOf({ node, before, change }: Pair): Pair[] {
  return paired(change === 'removed' ? [] : node.children, before?.children ?? []);
}

/** What came or went whole counts once. */
function changesBelow(pair: Pair): number {
  const { node, before, change } = pair;
  if (node === before || change === 'added' || node.children.length + (before?.children.length ?? 0) === 0)
    return 0;
  return total(childrenOf(pair));
}

const total = (pairs: Pair[]): number =>
  pairs.reduce((sum, pair) => sum + (pair.change ? 1 : 0) + changesBelow(pair), 0);

export const countChanges = (tree: readonly MetadataNode[], seen: readonly MetadataNode[]): number =>
  total(paired(tree, seen));

export interface Filter {
  onlyChanges: boolean;
  /** Whether the user has opened or closed a node. */
  toggled: ReadonlyMap<string, boolean>;
}

const OPEN_AT_FIRST = new Set(['/brokers', '/brokers/ids', '/brokers/topics', '/consumers']);

/** The rows of the open nodes, in order. Nothing is made for what is closed. */
export function rowsOf(tree: readonly MetadataNode[], seen: readonly MetadataNode[], filter: Filter): Row[] {
  const rows: Row[] = [];
  function add(pairs: Pair[], parent: Pick<Row, 'key' | 'path' | 'level'>): void {
    const shown = pairs
      .map((pair) => ({ ...pair, changesBelow: changesBelow(pair) }))
      .filter(({ change, changesBelow }) => !filter.onlyChanges || change || changesBelow > 0);
    shown.forEach((pair, index) => {
      const { node, before } = pair;
      // A group's name may hold slashes.
      const key = `${parent.key}/${encodeURIComponent(node.name)}`;
      const isBranch = node.children.length + (before?.children.length ?? 0) > 0;
      const isOpenAtFirst = filter.onlyChanges ? pair.changesBelow > 0 : OPEN_AT_FIRST.has(key);
      const isOpen = isBranch ? (filter.toggled.get(key) ?? isOpenAtFirst) : undefined;
      const place = { key, path: `${parent.path}/${node.name}`, level: parent.level + 1 };
      rows.push({
        ...pair,
        ...place,
        parentKey: parent.key,
        position: index + 1,
        siblings: shown.length,
        isOpen,
      });
      if (isOpen) add(childrenOf(pair), place);
    });
  }
  add(paired(tree, seen), { key: '', path: '', level: 0 });
  return rows;
}
