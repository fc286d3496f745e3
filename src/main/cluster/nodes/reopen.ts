import { all, poll, type Task } from '../../runtime/task.ts';
import type { Log } from '../../storage/log/log.ts';
import type { Broker } from '../broker/broker.ts';
import { adoptMinIsr } from '../controller/configs.ts';
import type { Controller } from '../controller/controller.ts';
import type { BrokerNode } from './broker-node.ts';
import type { Quorum } from './quorum.ts';

const SETTLE_POLL_MS = 1;
const SETTLE_LIMIT_MS = 3_000;

/**
 * Starts every broker together. Quitting the lab, or its being killed, is no fault that the user chose,
 * so brokers that were serving go on in their old roles. The others start as they would have on their own.
 */
export function* startAll(nodes: readonly BrokerNode[], quorum: Quorum): Task {
  const booted = nodes.map((node) => ({ node, serving: node.machine.serving, broker: node.boot() }));
  const controller = quorum.holdForStart();
  yield* all(booted.map(({ node, broker }) => node.loadLogs(broker)));

  const { image } = controller;
  controller.commit((change) => adoptMinIsr(controller, change));
  const resumed = booted.filter(({ serving }) => serving).map(({ broker }) => broker);
  resumeLeadership(controller, resumed);
  for (const { node, serving } of booted) {
    const registration = image.brokers.get(node.id);
    const { host, port } = node.gateway;
    if (!serving) controller.membership.fence(node.id);
    else if (registration) controller.membership.resume({ ...registration, host, port });
  }
  controller.process.thaw();

  yield* all(
    booted.map(({ node, broker, serving }) =>
      node.join(broker, serving ? image.brokers.get(node.id)?.epoch : undefined),
    ),
  );
  const settled = (): boolean =>
    booted.every(({ broker }) => broker.metadata.offset === image.offset && takesWrites(broker));
  yield* poll(controller.process, settled, SETTLE_POLL_MS, SETTLE_LIMIT_MS);
}

/** Kafka never compares logs, but here they are all at hand: a replica that came back short must not lead. */
function resumeLeadership(controller: Controller, resumed: readonly Broker[]): void {
  // A crash of the machine may have cut even the longest log, and an offset is never reused within an epoch.
  const newEpoch = resumed.some((broker) => !broker.lifecycle.stoppedCleanly);
  controller.commit((change) =>
    change.changeEach(({ isr, elr }, topic, partition) => {
      const ends = resumed
        .filter(({ id }) => isr.includes(id) || elr.includes(id))
        .map(({ id, logs }) => ({ id, ...endOf(logs.get(topic.id, partition)) }))
        .sort(furthestFirst);
      const [furthest] = ends;
      const short = ends.filter((end) => furthest && furthestFirst(furthest, end) < 0);
      return { suspects: short.map(({ id }) => id), newEpoch };
    }),
  );
}

interface LogEnd {
  /** That of its last record. */
  readonly epoch: number;
  readonly offset: number;
}

const furthestFirst = (a: LogEnd, b: LogEnd): number => b.epoch - a.epoch || b.offset - a.offset;

/** A missing log counts as empty, and a damaged one as less than that. */
function endOf(log: Log | undefined): LogEnd {
  if (!log) return { epoch: -1, offset: 0 };
  if (log.damage) return { epoch: -2, offset: 0 };
  const lastWritten = log.epochs.entries.findLast(({ startOffset }) => startOffset < log.logEndOffset);
  return { epoch: lastWritten?.epoch ?? -1, offset: log.logEndOffset };
}

function takesWrites(broker: Broker): boolean {
  return [...broker.replicas].every(
    ({ leader, log }) => !leader || (!leader.isUnderMinIsr && log.highWatermark === log.logEndOffset),
  );
}
