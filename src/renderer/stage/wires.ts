import { TRANSIT_MS, type ClockStatus } from '../../shared/clock.ts';
import { affects, delayMsOf } from '../../shared/faults/fault.ts';
import { OUTSIDE_HOST, REPLICATION } from '../../shared/faults/reach.ts';
import { hasProcess, type ClusterStatus } from '../../shared/cluster/status.ts';
import type { OpenState } from '../../shared/state.ts';
import { outsideParty, type LinkStatus, type MessageStatus, type Party } from '../../shared/traffic.ts';
import { isAlive } from '../consumers/consumer-menu.ts';

/** A message that is on screen for less than this is only a flicker, so its link flows instead. */
const SHORTEST_SIGHT_MS = 350;
/** A link flows for this long after a message. It is above the second between an idle world's states. */
const AFTERGLOW_MS = 1200;
const PRODUCERS_REQUESTS =
  /^(Produce|InitProducerId|AddPartitionsToTxn|AddOffsetsToTxn|EndTxn|TxnOffsetCommit)$/;

export type Side = 'left' | 'right';
type ActiveFault = ClusterStatus['faults'][number];

/** A line in the picture, between a party and a node. Two nodes have one, whichever of them dialled. */
export interface Wire {
  key: string;
  party: Party;
  /** One outside client id can stand on both sides. */
  side: Side;
  nodeId: number;
  /** The ways that records have gone on it, and whether they are going now. */
  toNode: Flow;
  toParty: Flow;
  isBusy: boolean;
  isCut: boolean;
  /** The cuts and delays that were put on this link, rather than on a node. */
  marks: ActiveFault[];
  messages: MessageStatus[];
}

type Flow = 'never' | 'idle' | 'flowing';

export const joinsNodes = ({ party }: Wire): boolean => typeof party === 'number';

/** Faults know outside clients only as a whole. */
export const hostOf = (party: Party): Party =>
  String(party).startsWith(outsideParty('')) ? OUTSIDE_HOST : party;

/** The links worth drawing: those that carry records, were lately used, or are broken. */
export function wiresOf(world: OpenState, showsRoutine: boolean): Wire[] {
  const { traffic, cluster, consumers, clock } = world;
  const board = new Board();
  const dead = new Set<Party>([
    ...cluster.brokers.filter(({ state }) => !hasProcess(state)).map(({ id }) => id),
    ...consumers.filter((consumer) => !isAlive(consumer)).map(({ spec }) => spec.name),
  ]);
  for (const link of traffic.links)
    if (!dead.has(link.caller) && !dead.has(link.nodeId)) board.addLink(link, clock);
  // An actor that has yet to move a record is joined to the leaders that it will talk to.
  const recordCarriers = new Set(
    board.wires
      .values()
      .filter(({ toNode, toParty }) => toNode !== 'never' || toParty !== 'never')
      .map(({ party }) => party),
  );
  for (const [name, leader] of leadersAwaited(world)) {
    if (!recordCarriers.has(name) && !dead.has(name) && !dead.has(leader)) board.wire(name, leader, 'left');
  }
  for (const message of traffic.messages) {
    if ((showsRoutine || !message.routine) && isSeen(message, clock)) board.addMessage(message);
  }
  for (const fault of cluster.faults) {
    if (!('from' in fault)) continue;
    const [party, nodeId] = typeof fault.to === 'number' ? [fault.from, fault.to] : [fault.to, fault.from];
    if (typeof nodeId === 'number' && party !== 'clients' && party !== OUTSIDE_HOST)
      board.wire(party, nodeId, 'left');
  }
  return Array.from(board.wires.values(), (wire) => withFaults(wire, cluster.faults));
}

function* leadersAwaited({ cluster, producers, consumers }: OpenState): Generator<[string, number]> {
  const partitionsOf = (topic: string) => cluster.topics.find(({ name }) => name === topic)?.partitions ?? [];
  const actors = [
    ...producers.map(({ spec }) => ({ name: spec.name, partitions: partitionsOf(spec.topic) })),
    ...consumers.map(({ spec, assignment }) => ({
      name: spec.name,
      partitions: assignment.flatMap(({ topic, partition }) => partitionsOf(topic)[partition] ?? []),
    })),
  ];
  for (const { name, partitions } of actors)
    for (const leader of new Set(partitions.map((each) => each.leader)))
      if (leader >= 0) yield [name, leader];
}

function isSeen(
  { sentMs, dueMs }: Pick<MessageStatus, 'sentMs' | 'dueMs'>,
  { paused, speed }: ClockStatus,
): boolean {
  // One that is blocked counts as any other: at full speed its broken link says enough.
  return paused || (dueMs === null ? TRANSIT_MS : dueMs - sentMs) / speed >= SHORTEST_SIGHT_MS;
}

class Board {
  readonly wires = new Map<string, Wire>();

  wire(from: Party, to: number, wanted: Side): Wire {
    const [party, nodeId] = typeof from === 'number' && from > to ? [to, from] : [from, to];
    const side = hostOf(party) === OUTSIDE_HOST ? wanted : 'left';
    const key = JSON.stringify([party, nodeId, side]);
    const blank = { toNode: 'never', toParty: 'never', isBusy: false, isCut: false } as const;
    const wire = this.wires.get(key) ?? { key, party, side, nodeId, ...blank, marks: [], messages: [] };
    this.wires.set(key, wire);
    return wire;
  }

  addLink({ caller, nodeId, writes, reads, messageCount, lastAtMs }: LinkStatus, clock: ClockStatus): void {
    const isRecent = messageCount > 0 && clock.nowMs - lastAtMs < AFTERGLOW_MS * clock.speed;
    const isBusy = isRecent && !isSeen({ sentMs: 0, dueMs: null }, clock);
    const flow = isBusy ? 'flowing' : 'idle';
    if (writes) this.wire(caller, nodeId, 'left').toNode = flow;
    if (reads) {
      const wire = this.wire(caller, nodeId, 'right');
      wire[wire.party === caller ? 'toParty' : 'toNode'] = flow;
    }
    if (isBusy && !writes && !reads) this.wire(caller, nodeId, 'right').isBusy = true;
  }

  addMessage(message: MessageStatus): void {
    const [caller, nodeId] =
      message.kind === 'request' ? [message.from, message.to] : [message.to, message.from];
    this.wire(caller, Number(nodeId), PRODUCERS_REQUESTS.test(message.api) ? 'left' : 'right').messages.push(
      message,
    );
  }
}

function withFaults(wire: Wire, faults: readonly ActiveFault[]): Wire {
  const [host, node] = [hostOf(wire.party), wire.nodeId];
  // Between brokers, whoever receives records is the follower that dialled for them.
  const routes = [
    { from: host, to: node, caller: node, purpose: wire.toNode === 'never' ? '' : REPLICATION },
    { from: node, to: host, caller: host, purpose: wire.toParty === 'never' ? '' : REPLICATION },
  ];
  const inForce = faults.filter((fault) =>
    routes.some((route) => affects(fault, typeof host === 'number' ? route : { ...route, purpose: '' })),
  );
  return {
    ...wire,
    isCut: inForce.some((fault) => delayMsOf(fault) === Infinity),
    marks: inForce.filter((fault) => 'from' in fault),
  };
}
