import { Consumer } from '../../src/main/client/consumer/consumer.ts';
import type { ConsumerRecord } from '../../src/main/client/consumer/record.ts';
import { Producer } from '../../src/main/client/producer/producer.ts';
import type { Ledger } from '../../src/main/ledger/ledger.ts';
import type { Random } from '../../src/main/runtime/random.ts';
import { sleep, start, type Task } from '../../src/main/runtime/task.ts';
import { UserError } from '../../src/shared/user-error.ts';
import { asText, type SimCluster } from '../support/sim-cluster.ts';
import { History, type Send, type Transaction } from './history.ts';
import {
  CLIENT_TIMERS,
  COPIES,
  EVENTS,
  type GroupPlan,
  type ProducerPlan,
  type Scenario,
} from './scenario.ts';

const RESTART_MS = 400;

/** One process of an application. */
type Life = ReturnType<SimCluster['client']> & { name: string; number: number };

/** An application under a supervisor, which starts it again whenever it crashes or gives up. */
interface Application {
  readonly name: string;
  /** The number of its present process. */
  life(): number | undefined;
  crash(): void;
}

/** The applications of a run, on the built-in clients. They keep a history, and the ledger watches them. */
export class Workload {
  readonly history = new History();
  readonly applications: Application[] = [];
  producing = true;
  readonly #sim: SimCluster;
  readonly #ledger: Ledger;
  readonly #scenario: Scenario;
  readonly #random: Random;
  readonly #note: (action: object) => void;
  #stopped = false;

  constructor(
    sim: SimCluster,
    ledger: Ledger,
    scenario: Scenario,
    random: Random,
    note: (action: object) => void,
  ) {
    this.#note = note;
    this.#sim = sim;
    this.#ledger = ledger;
    this.#scenario = scenario;
    this.#random = random;
    for (const plan of scenario.producers) this.#supervise(plan.name, (life) => this.#produce(life, plan));
    for (const plan of scenario.groups) {
      for (let member = 0; member < plan.members; member++) {
        this.#supervise(`${plan.name}-${member}`, (life) => this.#consume(life, plan, EVENTS));
      }
    }
    if (!scenario.copies) return;
    for (const name of ['copier-0', 'copier-1']) this.#supervise(name, (life) => this.#copy(life));
    const auditor = { ...scenario.groups[0], name: 'auditor', commit: 'after', reset: 'earliest' };
    this.#supervise('auditor', (life) => this.#consume(life, auditor, COPIES));
  }

  /** Sends one record to each partition, safely, and waits for the outcomes. */
  *sendMarkers(): Task<Send[]> {
    const life = { ...this.#sim.client('marker'), name: 'marker', number: this.history.sends.length };
    const producer = this.#producer(life, {});
    const sends = Array.from({ length: this.#scenario.partitions }, (_, partition) =>
      this.#send(life, producer, EVENTS, partition),
    );
    yield* producer.close();
    life.process.kill();
    return sends;
  }

  hasPendingSends() {
    const lives = new Map(this.applications.map(({ name, life }) => [name, life()]));
    return this.history.sends.some(
      ({ outcome, producer, life }) => outcome === 'pending' && lives.get(producer) === life,
    );
  }

  stop() {
    this.#stopped = true;
    for (const application of this.applications) application.crash();
  }

  #supervise(name: string, run: (life: Life) => Task) {
    let life: Life;
    const begin = (number: number) => {
      if (this.#stopped) return;
      const current = (life = { ...this.#sim.client(name), name, number });
      current.process.onExit(() =>
        this.#sim.clock.after(this.#random.below(RESTART_MS), () => begin(number + 1)),
      );
      start(
        run(current),
        () => current.process.kill(),
        (error) => {
          if (!(error instanceof UserError)) throw error;
          this.#note({ type: 'application.failed', name, message: error.message });
          current.process.kill();
        },
      );
    };
    begin(0);
    this.applications.push({
      name,
      life: () => (life.process.state === 'dead' ? undefined : life.number),
      crash: () => life.process.kill(),
    });
  }

  #settings({ name }: Life, settings: object) {
    return asText({
      'bootstrap.servers': this.#sim.bootstrap,
      'client.id': name,
      ...CLIENT_TIMERS,
      ...settings,
    });
  }

  #producer(life: Life, settings: object) {
    return new Producer(
      { ...life, emit: this.#ledger.watchProducer(life.name) },
      this.#settings(life, { 'batch.size': 500, ...settings }),
    );
  }

  #send(life: Life, producer: Producer, topic: string, partition: number, source = '') {
    const order = this.history.sends.length;
    const value = `${order}${source}`;
    const idempotent = producer.settings['enable.idempotence'];
    const send: Send = {
      value,
      topic,
      partition,
      producer: life.name,
      life: life.number,
      order,
      idempotent,
      outcome: 'pending',
    };
    this.history.sends.push(send);
    producer.send({ topic, partition, value, sendId: order }, ({ offset }, error) => {
      Object.assign(send, error ? { outcome: 'failed' } : { outcome: 'acknowledged', offset });
    });
    return send;
  }

  *#produce(life: Life, { acks, idempotent, pauseMs, settings }: ProducerPlan): Task {
    const producer = this.#producer(life, { ...settings, acks, 'enable.idempotence': idempotent });
    for (;;) {
      yield* sleep(life.process, this.producing ? life.random.below(2 * pauseMs) : 60_000);
      for (let burst = life.random.below(3); burst >= 0 && this.producing; burst--) {
        this.#send(life, producer, EVENTS, life.random.below(this.#scenario.partitions));
        if (life.random.below(2) === 0) yield* sleep(life.process, 1);
      }
    }
  }

  *#consume(life: Life, plan: GroupPlan, topic: string): Task {
    // In Kafka too, a static member that crashes between two cooperative rounds leaves a partition with no reader.
    const isStatic = plan.isStatic && !Object.values(plan.settings).includes('cooperative-sticky');
    const watch = this.#ledger.watchConsumer(life.name, plan.name);
    life.process.onExit(() => watch.ended('crashed'));
    const consumer = new Consumer(
      { ...life, emit: watch.emit },
      this.#settings(life, {
        ...plan.settings,
        'group.id': plan.name,
        ...(isStatic && { 'group.instance.id': life.name }),
        'enable.auto.commit': plan.commit === 'auto',
        'auto.commit.interval.ms': 1_000,
        'auto.offset.reset': plan.reset,
        'isolation.level': 'read_committed',
        'client.rack': plan.rack,
        'max.poll.records': 5,
        'max.poll.interval.ms': 4_000,
        'default.api.timeout.ms': 5_000,
      }),
    );
    consumer.subscribe([topic]);
    for (;;) {
      const records = yield* consumer.poll(1_000);
      if (records.length === 0) continue;
      watch.polled(records);
      if (plan.commit === 'before') yield* consumer.commitSync();
      for (const record of records) {
        if (plan.workMs > 0) yield* sleep(life.process, plan.workMs);
        const { partition, leaderEpoch, offset } = record;
        this.history.processed.push({
          group: plan.name,
          topic,
          partition,
          leaderEpoch,
          offset,
          value: String(record.value),
        });
        watch.processed(record);
      }
      if (plan.commit === 'after') yield* consumer.commitSync();
      if (plan.commit === 'async') consumer.commitAsync();
      if (this.producing && life.random.below(40) === 0) return yield* consumer.close();
    }
  }

  /** Consume, transform, produce: the copies and the input's offsets are one transaction. */
  *#copy(life: Life): Task {
    const producer = this.#producer(life, {
      'transactional.id': life.name,
      'transaction.timeout.ms': 4_000,
      'max.block.ms': 5_000,
    });
    const consumer = new Consumer(
      life,
      this.#settings(life, {
        ...this.#scenario.groups[0].settings,
        'group.id': 'copiers',
        'enable.auto.commit': false,
        'auto.offset.reset': 'earliest',
        'isolation.level': 'read_committed',
        'max.poll.records': 20,
        'max.poll.interval.ms': 4_000,
        'default.api.timeout.ms': 5_000,
      }),
    );
    yield* producer.initTransactions();
    consumer.subscribe([EVENTS]);
    for (;;) {
      const records = yield* consumer.poll(1_000);
      if (records.length === 0) continue;
      const transaction: Transaction = { sends: [], outcome: 'open' };
      this.history.transactions.push(transaction);
      producer.beginTransaction();
      for (const { partition, offset } of records) {
        transaction.sends.push(
          this.#send(
            life,
            producer,
            COPIES,
            life.random.below(this.#scenario.partitions),
            ` copies ${partition}/${offset}`,
          ),
        );
      }
      yield* producer.sendOffsetsToTransaction(nextOffsets(records), consumer.groupMetadata());
      if (this.producing && life.random.below(10) === 0) {
        yield* producer.flush();
        transaction.outcome = 'aborted';
        yield* producer.abortTransaction();
        return yield* consumer.close();
      }
      transaction.outcome = 'unknown';
      yield* producer.commitTransaction();
      transaction.outcome = 'committed';
      yield* sleep(life.process, 300);
    }
  }
}

function nextOffsets(records: readonly ConsumerRecord[]) {
  const last = new Map(records.map((record) => [record.partition, record]));
  return [...last.values()].map(({ topic, partition, offset, leaderEpoch }) => ({
    topic,
    partition,
    offset: offset + 1,
    leaderEpoch,
  }));
}
