import { Admin } from '../../src/main/client/admin/admin.ts';
import { Consumer } from '../../src/main/client/consumer/consumer.ts';
import type { ClientEnvironment } from '../../src/main/client/environment.ts';
import { Producer } from '../../src/main/client/producer/producer.ts';
import type { ProducerPlugins } from '../../src/main/client/producer/record.ts';
import { partitionName } from '../../src/shared/topic-partition.ts';
import type { Process } from '../../src/main/runtime/process.ts';
import { all, sleep, start, type Task } from '../../src/main/runtime/task.ts';
import type { ClientEvent } from '../../src/shared/events/client.ts';
import { asText } from '../support/sim-cluster.ts';

export type Behaviours = Record<string, (bench: Bench) => Task>;

const PATIENCE_MS = 50_000;

export const numbers = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, index) => from + index);
export const texts = (from: number, to: number) => numbers(from, to).map(String);
export const valuesOf = (records) => records.map(({ value }) => value?.toString() ?? null);

/** Returns what the task throws, and throws if it does not. */
export function* failureOf(task: Task<unknown>) {
  try {
    yield* task;
  } catch (error) {
    return error;
  }
  throw new Error('The call succeeded.');
}

/** The clients of one test. It knows nothing of the cluster but the way there, so any Kafka will do. */
export class Bench {
  /** A name that no other test on the cluster has, for a topic, a group and a transactional id. */
  readonly name: string;
  readonly admin: Admin;
  readonly #bootstrap: string;
  readonly #environmentFor: (name: string) => ClientEnvironment;
  readonly #clients = new Map<object, { process: Process; events: ClientEvent[] }>();

  constructor(name: string, bootstrap: string, environmentFor: (name: string) => ClientEnvironment) {
    this.name = name;
    this.#bootstrap = bootstrap;
    this.#environmentFor = environmentFor;
    this.admin = this.#make(Admin, { 'client.id': 'admin' });
  }

  get clock() {
    return this.processOf(this.admin);
  }

  processOf(client: object) {
    return this.#clients.get(client).process;
  }

  eventsOf(client: object, type: ClientEvent['type']) {
    return this.#clients.get(client).events.filter((event) => event.type === type);
  }

  /** The offset of the next record that poll will return, as the consumer has reported it. */
  positionOf(consumer: Consumer, partition) {
    const move = this.#clients
      .get(consumer)
      .events.findLast(
        (event) =>
          (event.type === 'position-set' || event.type === 'records-polled') &&
          partitionName(event.partition) === partitionName(partition),
      );
    return move?.to ?? move?.endOffset;
  }

  crash(client: object) {
    this.processOf(client).kill();
  }

  end() {
    for (const client of this.#clients.keys()) this.crash(client);
  }

  producer(settings = {}, plugins?: ProducerPlugins): Producer {
    return this.#make(Producer, { 'client.id': 'producer', ...settings }, plugins);
  }

  /** In the bench's group and reading from the start, unless the settings say otherwise. */
  consumer(settings = {}): Consumer {
    const usual = { 'client.id': 'consumer', 'group.id': this.name, 'auto.offset.reset': 'earliest' };
    return this.#make(Consumer, { ...usual, ...settings });
  }

  /** Creates a topic, waits until every broker has heard of it, and returns its partitions. */
  *topic(partitionCount = 1, configs = {}, name = this.name) {
    yield* this.admin.createTopics([{ name, partitionCount, configs: asText(configs) }]);
    yield* this.awaitPartitions(name, partitionCount);
    return numbers(0, partitionCount).map((partition) => ({ topic: name, partition }));
  }

  *awaitPartitions(topic: string, count: number) {
    const { brokers } = yield* this.admin.describeCluster();
    for (const { host, port } of brokers) {
      const admin = () => this.#make(Admin, { 'client.id': 'admin', 'bootstrap.servers': `${host}:${port}` });
      yield* this.eventually(function* () {
        const [{ partitions }] = yield* admin().describeTopics([topic]);
        if (partitions.length !== count) throw new Error(`${topic} has ${partitions.length} partitions.`);
      });
    }
  }

  *write(values: string[], { topic = this.name, partition = 0 } = {}) {
    const producer = this.producer({ 'client.id': 'writer' });
    const written = yield* all(values.map((value) => producer.sendAndWait({ topic, partition, value })));
    yield* producer.close();
    return written;
  }

  /** All that the partitions hold, by a consumer with no group. */
  *read(partitions = [{ topic: this.name, partition: 0 }], settings = {}) {
    const ends = yield* this.admin.listOffsets(partitions, 'latest', settings['isolation.level']);
    const consumer = this.consumer({ 'client.id': 'reader', 'group.id': '', ...settings });
    consumer.assign(partitions);
    const records = [];
    for (const end of ends)
      while ((this.positionOf(consumer, end) ?? 0) < end.offset) records.push(...(yield* consumer.poll(100)));
    yield* consumer.close();
    return records;
  }

  /** Polls until it has at least this many records. */
  *take(consumer: Consumer, count: number) {
    const records = [];
    const deadlineMs = this.clock.nowMs() + PATIENCE_MS;
    while (records.length < count) {
      if (this.clock.nowMs() > deadlineMs)
        throw new Error(`Only ${records.length} of ${count} records came.`);
      records.push(...(yield* consumer.poll(1_000)));
    }
    return records;
  }

  /** A subscribed consumer that polls in the background until it is closed or crashes. */
  member(settings = {}, topics: string[] | ((topic: string) => boolean) = [this.name], listener = {}) {
    const consumer = this.consumer(settings);
    consumer.subscribe(topics, listener);
    const member = {
      consumer,
      records: [],
      error: undefined,
      isStopping: false,
      isClosed: false,
      held: () => consumer.assignment().map(partitionName),
      close: () => this.#close(member),
    };
    function* run() {
      while (!member.isStopping) member.records.push(...(yield* consumer.poll(Infinity)));
      yield* consumer.close();
      member.isClosed = true;
    }
    start(run(), undefined, (error) => (member.error = error));
    return member;
  }

  /** The group's committed offsets, in the order of the partitions. */
  *committed(groupId = this.name) {
    return (yield* this.admin.listGroupOffsets(groupId)).map(({ offset }) => offset);
  }

  sleep(durationMs: number) {
    return sleep(this.clock, durationMs);
  }

  /** Repeats the check, which may be a task, until it no longer throws. */
  *eventually(check: () => unknown, limitMs = PATIENCE_MS) {
    const deadlineMs = this.clock.nowMs() + limitMs;
    for (;;) {
      try {
        const result = check();
        return result instanceof Iterator ? yield* result : result;
      } catch (error) {
        if (this.clock.nowMs() > deadlineMs) throw error;
      }
      yield* this.sleep(50);
    }
  }

  *#close(member) {
    member.isStopping = true;
    member.consumer.wakeup();
    while (!member.isClosed && !member.error) yield* this.sleep(10);
    if (member.error) throw member.error;
  }

  #make(Client, settings: object, plugins?: ProducerPlugins) {
    const events: ClientEvent[] = [];
    const environment = {
      ...this.#environmentFor(settings['client.id']),
      emit: (event) => events.push(event),
    };
    const client = new Client(
      environment,
      asText({ 'bootstrap.servers': this.#bootstrap, ...settings }),
      plugins,
    );
    this.#clients.set(client, { process: environment.process, events });
    return client;
  }
}
