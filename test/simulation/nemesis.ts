import { OPERATOR_HOST } from '../../src/main/cluster/cluster.ts';
import { ErrorCode } from '../../src/main/protocol/errors.ts';
import { AlterPartitionReassignments } from '../../src/main/protocol/messages/alter-partition-reassignments.ts';
import { ElectLeaders } from '../../src/main/protocol/messages/elect-leaders.ts';
import type { Random } from '../../src/main/runtime/random.ts';
import { start } from '../../src/main/runtime/task.ts';
import { clusterCommandSchema } from '../../src/shared/cluster/commands.ts';
import { CONTROLLER_ID } from '../../src/shared/cluster/spec.ts';
import type { ClusterStatus } from '../../src/shared/cluster/status.ts';
import { UserError } from '../../src/shared/user-error.ts';
import type { SimCluster } from '../support/sim-cluster.ts';
import { EVENTS, type Scenario } from './scenario.ts';
import type { Workload } from './workload.ts';

/** Each request with errors that a real broker could give it without having carried it out. */
const TRAPS = {
  Produce: ['NOT_LEADER_OR_FOLLOWER', 'NOT_ENOUGH_REPLICAS', 'REQUEST_TIMED_OUT', 'INVALID_RECORD'],
  Fetch: ['NOT_LEADER_OR_FOLLOWER'],
  OffsetCommit: ['NOT_COORDINATOR', 'COORDINATOR_LOAD_IN_PROGRESS'],
  JoinGroup: ['COORDINATOR_NOT_AVAILABLE'],
  SyncGroup: ['REBALANCE_IN_PROGRESS'],
  Heartbeat: ['NOT_COORDINATOR'],
  ConsumerGroupHeartbeat: ['NOT_COORDINATOR'],
  AddPartitionsToTxn: ['CONCURRENT_TRANSACTIONS'],
  TxnOffsetCommit: ['NOT_COORDINATOR'],
  EndTxn: ['COORDINATOR_NOT_AVAILABLE'],
  ReplicaFetch: ['FETCH_SESSION_ID_NOT_FOUND'],
  AlterPartition: ['NOT_CONTROLLER'],
  BrokerHeartbeat: ['NOT_CONTROLLER'],
  MetadataFetch: ['NOT_CONTROLLER'],
} as const;

/** Every replica is in sync and caught up on a running broker, and nothing is being moved. */
export const isWhole = ({ brokers, topics }: ClusterStatus) =>
  brokers.every(({ state, fenced }) => state === 'running' && !fenced) &&
  topics.every(({ partitions }) =>
    partitions.every(
      ({ isr, replicas, addingReplicas, removingReplicas }) =>
        isr.length === replicas.length && addingReplicas.length + removingReplicas.length === 0,
    ),
  );

/**
 * Breaks things at random. In a safe run it keeps to what min ISR 2 promises to survive: a disk loses data only
 * while the cluster is whole, and until it is whole again no other broker crashes and no replica is moved.
 */
export class Nemesis {
  /** The broker that may be in an ISR without its records. */
  amnesiac: number | undefined;
  readonly #sim: SimCluster;
  readonly #scenario: Scenario;
  readonly #workload: Workload;
  readonly #random: Random;
  readonly #note: (action: object) => void;
  #moves = 0;

  constructor(
    sim: SimCluster,
    scenario: Scenario,
    workload: Workload,
    random: Random,
    note: (action: object) => void,
  ) {
    this.#sim = sim;
    this.#scenario = scenario;
    this.#workload = workload;
    this.#random = random;
    this.#note = note;
  }

  strike(status: ClusterStatus) {
    const pick = <T>(...choices: T[]) => this.#random.pick(choices);
    const { brokers, faults } = status;
    if (isWhole(status)) this.amnesiac = undefined;
    const leader = pick(...status.topics.flatMap(({ partitions }) => partitions)).leader;
    const nodeId =
      brokers.some(({ id }) => id === leader) && pick(true, false) ? leader : pick(...brokers).id;
    const anyHost = () =>
      pick<number | string>(
        ...brokers.map(({ id }) => id),
        status.combined ? nodeId : CONTROLLER_ID,
        'clients',
      );
    const [api, errors] = pick(
      ...Object.entries(TRAPS),
      ['Produce', TRAPS.Produce],
      ['Produce', TRAPS.Produce],
    );
    const startOne = () =>
      this.#act('start', pick(...brokers.filter(({ state }) => state !== 'running'), brokers[0]).id);

    pick(
      startOne,
      startOne,
      startOne,
      () => this.#startAll(),
      () => this.#run({ type: 'net.heal' }),
      () => faults.length > 0 && this.#run({ type: 'fault.clear', faultId: pick(...faults).id }),
      () => this.#act(pick('stop', 'freeze'), nodeId),
      () => this.#crash(status, 'kill', nodeId),
      () => this.#crash(status, pick('power-off', 'power-off', 'wipe'), nodeId),
      () => this.#crashRack(pick(...brokers).rack),
      () => this.#crashAhead(status, nodeId),
      () => this.#crashLastStanding(status, nodeId),
      () => !status.combined && this.#act(pick('kill', 'freeze', 'start', 'start'), CONTROLLER_ID),
      () => this.#run({ type: pick('net.isolate', 'net.stall', 'net.stall', 'disk.fill'), nodeId }),
      () => this.#run({ type: 'net.cut', from: nodeId, to: anyHost(), bothWays: pick(true, false) }),
      () =>
        this.#run({
          type: 'net.delay',
          from: anyHost(),
          to: nodeId,
          delayMs: pick(20, 200, 1_200),
          bothWays: pick(true, false),
        }),
      () =>
        this.#run({
          type: 'request.drop',
          api,
          lose: pick('request', 'response', 'response'),
          count: pick(1, 3),
        }),
      () =>
        this.#run({ type: 'request.fail', api, errorCode: ErrorCode[pick(...errors)], count: pick(1, 3) }),
      () => this.#crashApplication(),
      () => this.#crashApplication(),
      () => this.#rearrange(status, nodeId),
    )();
  }

  /** Safe to call again: a broker that was stopping or being added is started by the next call. */
  heal() {
    for (const { id } of this.#sim.cluster.status().faults) this.#run({ type: 'fault.clear', faultId: id });
    this.#startAll();
  }

  get isMoving() {
    return this.#moves > 0;
  }

  #startAll() {
    const { combined, controller, brokers } = this.#sim.cluster.status();
    if (!combined && controller.state !== 'running') this.#act('start', CONTROLLER_ID);
    for (const { id, state } of brokers)
      if (state !== 'running' && state !== 'starting') this.#act('start', id);
  }

  #crash(status: ClusterStatus, action: string, nodeId: number) {
    const { safe, flushesEachWrite } = this.#scenario;
    const losesData = action === 'wipe' || (action === 'power-off' && !flushesEachWrite);
    if (safe && (this.amnesiac !== undefined || (losesData && (!isWhole(status) || this.isMoving)))) return;
    if (losesData) this.amnesiac = nodeId;
    this.#act(action, nodeId);
  }

  #crashRack(rack: string) {
    const { safe, flushesEachWrite } = this.#scenario;
    if (safe && this.amnesiac !== undefined) return;
    this.#run({ type: 'rack.act', action: safe && !flushesEachWrite ? 'kill' : 'power-off', rack });
  }

  /** The classic loss, which chance alone seldom arranges: a leader gets ahead of everyone, and dies. */
  #crashAhead({ brokers }: ClusterStatus, nodeId: number) {
    for (const { id } of brokers) if (id !== nodeId) this.#run({ type: 'net.stall', nodeId: id });
    this.#sim.advance(this.#random.below(1_000));
    this.#crash(this.#sim.cluster.status(), 'kill', nodeId);
    this.#run({ type: 'net.heal' });
  }

  /** What eligible leader replicas are for: the others stop one by one, and the last loses power and is back first. */
  #crashLastStanding(status: ClusterStatus, nodeId: number) {
    if (!isWhole(status) || this.isMoving) return;
    for (const { id } of status.brokers.filter((broker) => broker.id !== nodeId)) {
      this.#act('stop', id);
      this.#sim.advance(this.#random.below(600));
    }
    this.#crash(status, 'power-off', nodeId);
    this.#act('start', nodeId);
    this.#sim.advance(this.#random.below(3_000));
  }

  #crashApplication() {
    const application = this.#random.pick(this.#workload.applications);
    this.#note({ type: 'application.crash', name: application.name });
    application.crash();
  }

  #rearrange({ brokers }: ClusterStatus, nodeId: number) {
    const { safe, partitions } = this.#scenario;
    const random = this.#random;
    if (safe && this.amnesiac !== undefined) return;
    const choice = random.below(6);
    if (choice === 0) return this.#run({ type: 'broker.add', rack: 'c' });
    if (choice === 1)
      return brokers.length > 3 && !this.isMoving && this.#run({ type: 'broker.remove', nodeId }, true);

    const replicas = random.shuffled(brokers.map(({ id }) => id)).slice(0, (safe ? 3 : 1) + random.below(2));
    const topics = [{ name: EVENTS, partitions: [{ partitionIndex: random.below(partitions), replicas }] }];
    const connection = this.#sim.connect(nodeId, OPERATOR_HOST);
    const [api, request] =
      choice === 2 ? [ElectLeaders, { topicPartitions: null }] : [AlterPartitionReassignments, { topics }];
    this.#note({ type: api.name, ...request });
    this.#moves++;
    connection.send(api, request, { timeoutMs: 10_000 }, () => {
      this.#moves--;
      connection.close();
    });
  }

  #act(action: string, nodeId: number) {
    this.#run({ type: 'node.act', action, nodeId });
  }

  /** Does not wait, so commands overlap. One that makes no sense just now is refused, which is fine. */
  #run(command: object, movesReplicas = false) {
    this.#note(command);
    const done = () => (this.#moves -= Number(movesReplicas));
    this.#moves += Number(movesReplicas);
    start(this.#sim.cluster.run(clusterCommandSchema.parse(command)), done, (error) => {
      if (!(error instanceof UserError)) throw error;
      done();
    });
  }
}
