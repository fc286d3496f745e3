import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Ledger } from '../../src/main/ledger/ledger.ts';
import { Random } from '../../src/main/runtime/random.ts';
import { all } from '../../src/main/runtime/task.ts';
import { VirtualClock } from '../../src/main/runtime/virtual-clock.ts';
import { CONTROLLER_ID } from '../../src/shared/cluster/spec.ts';
import { SimCluster } from '../support/sim-cluster.ts';
import { checkSafeDelivery, checkTransactions } from './checkers/delivery.ts';
import { watchInferences } from './checkers/inferences.ts';
import { finalRecords } from './checkers/logs.ts';
import { checkCommittedPrefix, checkReplicasEqual, watchLeadership } from './checkers/replicas.ts';
import { durableState } from './checkers/restart.ts';
import { checkVerdicts } from './checkers/verdicts.ts';
import { isWhole, Nemesis } from './nemesis.ts';
import { COPIES, drawScenario, EVENTS, type Scenario } from './scenario.ts';
import { Workload } from './workload.ts';

const LONGEST_PAUSE_MS = 700;
const STEP_MS = 500;
/** The ledger gives an acks=0 send two seconds to arrive, and more over a slow link. */
const TRANSIT_LIMIT_MS = 5_000;
const CONVERGENCE_LIMIT_MS = 180_000;

export interface Outcome {
  readonly traceHash: string;
  /** One entry for each record under a verdict. */
  readonly verdicts: readonly string[];
}

/** One run: random work under random faults, then healing, convergence and the checks. Throws if one fails. */
export function simulate(seed: number, onTrace?: (line: string) => void): Outcome {
  const random = new Random(seed);
  const scenario = drawScenario(random.fork('scenario'));
  const clock = new VirtualClock();
  const hash = createHash('sha256');
  const trace = (entry: object) => {
    const line = `${clock.nowMs()} ${JSON.stringify('batch' in entry ? { ...entry, batch: { ...(entry.batch as object), bytes: undefined } } : entry)}`;
    hash.update(line);
    onTrace?.(line);
  };
  trace(scenario);

  const ledger = Ledger.inMemory(clock);
  const outsider = watchInferences(clock);
  const checkLeadership = watchLeadership();
  const network = random.fork('network');
  const folder = scenario.reopens ? mkdtempSync(join(tmpdir(), 'brokerlab-')) : undefined;
  const sim = new SimCluster({
    ...scenario,
    seed,
    clock,
    databasePath: folder && join(folder, 'cluster.sqlite'),
    latencyMs: () => 1 + network.below(3),
    onEvent(event) {
      trace(event);
      ledger.observe(event);
      outsider.observe(event);
      checkLeadership(event);
    },
  });
  try {
    for (const topic of scenario.copies ? [EVENTS, COPIES] : [EVENTS])
      sim.createTopic(topic, { partitions: scenario.partitions, replicas: scenario.replicas });
    const workload = new Workload(sim, ledger, scenario, random.fork('workload'), trace);
    const nemesis = new Nemesis(sim, scenario, workload, random.fork('nemesis'), trace);
    const pauses = random.fork('pauses');
    while (clock.nowMs() < scenario.faultsForMs) {
      sim.advance(pauses.below(LONGEST_PAUSE_MS));
      const status = sim.cluster.status();
      if (scenario.safe) checkCommittedPrefix(sim, status, nemesis.amnesiac);
      nemesis.strike(status);
    }
    converge(sim, scenario, workload, nemesis);
    if (!scenario.safe) sim.advance(TRANSIT_LIMIT_MS);
    trace(workload.history);

    const log = finalRecords(sim, [EVENTS, COPIES]);
    checkReplicasEqual(sim);
    if (scenario.safe) checkSafeDelivery(scenario, workload.history, log);
    if (scenario.copies) checkTransactions(workload.history, log);
    const verdicts = checkVerdicts(scenario, workload.history, log, ledger.findings());
    verdicts.push(
      ...outsider.check(
        verdicts,
        scenario.producers.map(({ name }) => name),
      ),
    );
    workload.stop();
    checkRestart(sim, scenario);
    sim.close();
    return { traceHash: hash.digest('hex'), verdicts };
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

function eventually(sim: SimCluster, what: string, condition: () => boolean) {
  const deadlineMs = sim.clock.nowMs() + CONVERGENCE_LIMIT_MS;
  while (!condition()) {
    assert.ok(sim.clock.nowMs() < deadlineMs, `After healing, it never held that ${what}`);
    sim.advance(STEP_MS);
  }
}

function isCaughtUp(sim: SimCluster) {
  const status = sim.cluster.status();
  const partitions = status.topics.filter(({ internal }) => !internal).flatMap((topic) => topic.partitions);
  return (
    isWhole(status) &&
    partitions.every(({ highWatermark, logs }) =>
      logs.every(({ logEndOffset }) => logEndOffset === highWatermark),
    )
  );
}

/** With the faults gone, every replica, send and group must come to rest. */
function converge(sim: SimCluster, scenario: Scenario, workload: Workload, nemesis: Nemesis) {
  const { history } = workload;
  workload.producing = false;
  eventually(sim, 'every replica is in sync', () => {
    nemesis.heal();
    return isWhole(sim.cluster.status()) && !nemesis.isMoving;
  });
  eventually(sim, 'every send of a living producer has an outcome', () => !workload.hasPendingSends());

  // A group that starts from the latest offset may miss a marker, so new ones are sent until all see the last.
  eventually(sim, 'every group reaches the end of the log', () => {
    const markers = sim.run(workload.sendMarkers());
    let seen = -1;
    while (seen < history.processed.length + history.transactions.length) {
      seen = history.processed.length + history.transactions.length;
      sim.advance(3 * STEP_MS);
    }
    const log = finalRecords(sim, [EVENTS, COPIES]);
    const lastOf = (topic: string) => [
      ...new Map(
        log
          .filter((record) => record.topic === topic && record.fate === 'visible')
          .map(({ partition, value }) => [partition, value]),
      ).values(),
    ];
    const hasProcessed = (group: string, values: string[]) =>
      values.every((value) => history.processed.some((read) => read.group === group && read.value === value));
    const isCopied = ({ partition, offset }: (typeof markers)[number]) =>
      log.some(({ value, fate }) => fate === 'visible' && value.endsWith(` ${partition}/${offset}`));
    return (
      isCaughtUp(sim) &&
      log.every(({ fate }) => fate !== 'open') &&
      markers.every(({ outcome }) => outcome === 'acknowledged') &&
      scenario.groups.every(({ name }) => hasProcessed(name, lastOf(EVENTS))) &&
      (!scenario.copies || (markers.every(isCopied) && hasProcessed('auditor', lastOf(COPIES))))
    );
  });
}

function checkRestart(sim: SimCluster, { reopens, combined }: Scenario) {
  sim.advance(STEP_MS);
  const before = durableState(sim);
  if (reopens) {
    sim.reopen();
  } else {
    const nodeIds = [...before.brokers.map(({ id }) => id), ...(combined ? [] : [CONTROLLER_ID])];
    sim.act('kill', ...nodeIds);
    sim.run(all(nodeIds.map((nodeId) => sim.cluster.run({ type: 'node.act', action: 'start', nodeId }))));
  }
  eventually(sim, 'the cluster is whole after a restart', () => isCaughtUp(sim));
  sim.advance(STEP_MS);
  assert.deepEqual(durableState(sim), before, 'A restart changed something durable');
}
