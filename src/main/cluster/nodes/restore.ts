import type { NodeState } from '../../../shared/cluster/status.ts';
import { UserError } from '../../../shared/user-error.ts';
import { all, start, type Task } from '../../runtime/task.ts';
import type { MetadataRecord } from '../../storage/metadata-records.ts';
import type { Broker } from '../broker/broker.ts';
import { applyMetadata } from '../broker/metadata-feed.ts';
import type { Environment } from '../environment.ts';
import type { BrokerNode } from './broker-node.ts';
import type { Fleet } from './fleet.ts';
import type { SeenReplica } from './last-seen.ts';
import type { BrokerMoment, Moment } from './moment.ts';

const CONTROLLER_ACTIONS = {
  frozen: 'freeze',
  stopped: 'stop',
  killed: 'kill',
  'powered-off': 'power-off',
} as const;

/** A broker in these states goes on in its old life. */
const resumes = (state: NodeState): state is 'running' | 'frozen' =>
  state === 'running' || state === 'frozen';

/** It changes nothing, so a lab goes on as if nobody had looked. */
export function momentOf(
  { brokers, image, quorum, controllerNode }: Fleet,
  environment: Environment,
): Moment {
  return {
    atMs: environment.runtime.clock.wallMs(),
    controller: { id: quorum.activeId, epoch: quorum.epoch, state: controllerNode?.state },
    brokers: brokers.map(({ id, state, broker, replicas, disk }) => {
      const own = broker?.metadata;
      const isStale = own && resumes(state) && own.offset >= 0 && own.offset !== image.offset;
      return {
        id,
        state,
        view: isStale ? { offset: own.offset, records: [...own.snapshot()] } : undefined,
        replicas: replicas.map(({ ref, status }) => ({ ref, status })),
        durableBytes: disk.durableBytes(),
      };
    }),
    faults: environment.faults.list().map(({ id: _id, ...fault }) => fault),
  };
}

/**
 * Brings a copy of a cluster's files back to a moment. Unlike a reopening it compares no logs and raises no
 * epoch: a follower that lagged still lags, and a leader that was cut off still believes that it leads.
 */
export function* restore(fleet: Fleet, environment: Environment, moment: Moment): Task {
  const { image, quorum } = fleet;
  const booted = fleet.brokers.map((node) => {
    const was = moment.brokers.find(({ id }) => id === node.id);
    if (!was) throw new UserError(`The snapshot says nothing of broker ${node.id}.`);
    return { node, was, broker: node.boot() };
  });
  const controller = quorum.holdForStart(moment.controller.id);
  yield* all(booted.map(({ node, broker }) => node.loadLogs(broker)));
  const seen = yield* all(booted.map(({ node, was, broker }) => restoreDisk(node, broker, was)));

  // From here on no event comes between, so no message moves before the faults are in force.
  const readdress = (record: MetadataRecord): MetadataRecord => {
    const gateway =
      record.type === 'broker' && fleet.brokers.find(({ id }) => id === record.broker.id)?.gateway;
    return gateway
      ? { ...record, broker: { ...record.broker, host: gateway.host, port: gateway.port } }
      : record;
  };
  controller.commit((change) => {
    for (const broker of image.brokers.values()) change.records.push(readdress({ type: 'broker', broker }));
  });
  const current = { offset: image.offset, records: [...image.snapshot()] };
  for (const fault of moment.faults) environment.faults.add(fault);
  for (const { node, was, broker } of booted) {
    if (!resumes(was.state)) continue;
    const { offset, records } = was.view ?? current;
    applyMetadata(broker, { offset, snapshot: true, records: records.map(readdress) });
    if (was.state === 'frozen') start(node.act('freeze'));
    start(node.join(broker, broker.metadata.brokers.get(node.id)?.epoch));
  }
  const action = Object.entries(CONTROLLER_ACTIONS).find(([state]) => state === moment.controller.state)?.[1];
  if (action && fleet.controllerNode) start(fleet.controllerNode.act(action));
  quorum.review();
  yield* all(booted.map(({ node, was }, index) => goDown(node, was.state, seen[index] ?? [])));
}

function* restoreDisk(node: BrokerNode, broker: Broker, was: BrokerMoment): Task<SeenReplica[]> {
  node.disk.restoreDurableBytes(was.durableBytes);
  const seen = was.replicas.flatMap(({ ref, status }) => {
    const log = broker.logs.get(ref.topicId, ref.partition);
    if (!log) return [];
    log.highWatermark = status.highWatermark;
    const { damage, ...offsets } = status;
    const brokerId = node.id;
    return {
      ref: { ...ref, brokerId },
      status: { ...offsets, ...(damage && { damage }), brokerId, role: 'offline' as const },
      log,
    };
  });

  // Loading took the marker of its clean stop.
  const isClean = was.state === 'stopping' || (!resumes(was.state) && broker.lifecycle.stoppedCleanly);
  if (isClean) yield* broker.lifecycle.closeLogs();
  return seen;
}

function* goDown(node: BrokerNode, state: NodeState, seen: readonly SeenReplica[]): Task {
  if (resumes(state)) return;
  yield* node.leaveAs(state === 'starting' ? 'killed' : state === 'stopping' ? 'stopped' : state, seen);
  if (state === 'starting') start(node.act('start'), undefined, () => {});
}
