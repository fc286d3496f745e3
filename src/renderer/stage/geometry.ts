import type { Party } from '../../shared/traffic.ts';
import { joinsNodes, type Side, type Wire } from './wires.ts';

export interface Point {
  x: number;
  y: number;
}

/** A cubic Bézier curve, from a wire's party to its node. */
export type Curve = readonly [Point, Point, Point, Point];

/** Where the things that wires end at lie in the picture, by the names in their `data-anchor`. */
export type Anchors = Record<string, { left: number; right: number; y: number }>;

export const clientAnchor = (party: Party, side: Side): string => `${side} ${party}`;
export const nodeAnchor = (nodeId: number): string => `node ${nodeId}`;
/** Where a node meets the lane in which nodes talk to each other. */
export const portAnchor = (nodeId: number): string => `port ${nodeId}`;

const WIDEST_ARC_PX = 38;
/** From a node's port to its replicas. */
const LANE_PX = 31;
/** The widest label that is common between a client and a broker. */
const LABEL_PX = 52;

export function measureAnchors(picture: HTMLElement): Anchors {
  const origin = picture.getBoundingClientRect();
  const anchors: Anchors = {};
  for (const element of picture.querySelectorAll<HTMLElement>('[data-anchor]')) {
    const { left, right, top, height } = element.getBoundingClientRect();
    const y = Math.round(top + height / 2 - origin.top);
    anchors[element.dataset.anchor ?? ''] = { left: left - origin.left, right: right - origin.left, y };
  }
  return anchors;
}

/** Undefined if one of its ends is not in the picture. */
export function curveOf({ party, side, nodeId }: Wire, anchors: Anchors): Curve | undefined {
  if (typeof party === 'number') {
    const [from, to] = [anchors[portAnchor(party)], anchors[portAnchor(nodeId)]];
    if (!from || !to) return undefined;
    // Longer arcs swing wider, so that they nest.
    const x = from.right + Math.min(WIDEST_ARC_PX, 8 + Math.abs(to.y - from.y) * 0.085);
    return [
      { x: from.right, y: from.y },
      { x, y: from.y },
      { x, y: to.y },
      { x: to.right, y: to.y },
    ];
  }
  const node = anchors[nodeAnchor(nodeId)];
  const client =
    anchors[clientAnchor(party, side)] ?? anchors[clientAnchor(party, side === 'left' ? 'right' : 'left')];
  if (!node || !client) return undefined;
  const [fromX, toX] = client.left < node.left ? [client.right, node.left] : [client.left, node.right];
  const x = (fromX + toX) / 2;
  return [
    { x: fromX, y: client.y },
    { x, y: client.y },
    { x, y: node.y },
    { x: toX, y: node.y },
  ];
}

export const pathOf = ([start, ...rest]: Curve): string =>
  `M${start.x} ${start.y}C${rest.map(({ x, y }) => `${x} ${y}`).join()}`;

export function pointOn([a, b, c, d]: Curve, share: number): Point {
  const rest = 1 - share;
  const along = (axis: keyof Point): number =>
    rest ** 3 * a[axis] +
    3 * rest ** 2 * share * b[axis] +
    3 * rest * share ** 2 * c[axis] +
    share ** 3 * d[axis];
  return { x: along('x'), y: along('y') };
}

/** Moves a label sideways, off the cards: between the two that a client's wire joins, or else to the lane's edge. */
export function inGap(wire: Wire, [from, , , to]: Curve, { x, y }: Point): Point {
  if (joinsNodes(wire)) return { x: from.x + LANE_PX, y };
  const middle = (from.x + to.x) / 2;
  const slackPx = Math.max(0, (Math.abs(to.x - from.x) - LABEL_PX) / 2);
  return { x: Math.min(middle + slackPx, Math.max(middle - slackPx, x)), y };
}

/** Hands out places for labels, moving each up or down until it covers none that came before. */
export function spreader(widthPx: number, heightPx: number): (wanted: Point) => Point {
  const taken: Point[] = [];
  const isFree = ({ x, y }: Point): boolean =>
    y >= heightPx / 2 &&
    taken.every((other) => Math.abs(other.x - x) >= widthPx || Math.abs(other.y - y) >= heightPx);
  return (wanted) => {
    let place = wanted;
    for (let attempt = 1; !isFree(place); attempt++)
      place = { x: wanted.x, y: wanted.y + ((attempt % 2 ? 1 : -1) * Math.ceil(attempt / 2) * heightPx) / 2 };
    taken.push(place);
    return place;
  };
}
