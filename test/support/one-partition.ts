import { Consumer } from '../../src/main/client/consumer/consumer.ts';
import { Producer } from '../../src/main/client/producer/producer.ts';
import { IncrementalAlterConfigs } from '../../src/main/protocol/messages/incremental-alter-configs.ts';
import { start } from '../../src/main/runtime/task.ts';
import type { ClientEvent } from '../../src/shared/events/client.ts';
import { asText, SimCluster, type SimOptions } from './sim-cluster.ts';

export const TOPIC = 't';

/** The values `m0`, `m1`... from one number up to, but not including, another. */
export const values = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, index) => `m${from + index}`);

interface Options extends SimOptions {
  replicas?: number[];
  topicSettings?: object;
  /** How many records it starts with. */
  records?: number;
}

/** One partition on brokers 0, 1 and 2, led by 0, with m0 to m4 replicated and flushed. */
export class OnePartition extends SimCluster {
  constructor({ replicas = [0, 1, 2], topicSettings = {}, records = 5, ...options }: Options = {}) {
    super(options);
    this.createTopic(TOPIC, { assignment: [replicas], settings: { 'flush.messages': 1, ...topicSettings } });
    this.write(values(0, records));
    if (!('flush.messages' in topicSettings)) this.setTopicSetting('flush.messages', null);
    // Long enough for every replica to learn the high watermark and save it.
    this.advance(6_000);
  }

  get state() {
    return this.partition(TOPIC);
  }

  logOf(brokerId: number) {
    return this.valuesOnDisk(brokerId, TOPIC);
  }

  stall(...nodeIds: number[]) {
    for (const nodeId of nodeIds) this.command({ type: 'net.stall', nodeId });
  }

  heal() {
    this.command({ type: 'net.heal' });
  }

  untilLeader(brokerId: number) {
    const elapsedMs = this.until(() => this.state.leader === brokerId);
    this.advance(50);
    return elapsedMs;
  }

  untilInSync() {
    this.until(() => this.state.isr.length === this.state.replicas.length);
    this.advance(1_000);
  }

  setTopicSetting(name: string, value: string | null) {
    const configs = [{ name, value, configOperation: value === null ? 1 : 0 }];
    const { id } = this.cluster.status().brokers.find(({ state }) => state === 'running');
    const [{ errorCode, errorMessage }] = this.request(id, IncrementalAlterConfigs, {
      resources: [{ resourceType: 2, resourceName: TOPIC, configs }],
    }).responses;
    if (errorCode) throw new Error(errorMessage);
  }

  producer(settings = {}, name = 'producer') {
    const events: ClientEvent[] = [];
    const environment = { ...this.client(name), emit: (event: ClientEvent) => events.push(event) };
    const producer = new Producer(
      environment,
      asText({ 'bootstrap.servers': this.bootstrap, 'client.id': name, ...settings }),
    );
    /** The outcome fills in when the callback runs. */
    const send = (value: string, key?: string) => {
      const outcome: { offset?: number; error?: string; atMs?: number } = {};
      producer.send({ topic: TOPIC, value, key }, ({ offset }, error) =>
        Object.assign(outcome, error ? { error: error.message } : { offset }, { atMs: this.clock.nowMs() }),
      );
      return outcome;
    };
    const sendAndWait = (value: string, key?: string) => {
      const outcome = send(value, key);
      this.until(() => outcome.atMs !== undefined);
      return outcome;
    };
    return { producer, process: environment.process, events, send, sendAndWait };
  }

  /** Sends each value in a batch of its own, from a producer that is then killed. Returns the offsets. */
  write(sent: string[], settings = {}) {
    const { sendAndWait, process } = this.producer(settings, 'writer');
    const offsets = sent.map((value) => sendAndWait(value, value).offset);
    process.kill();
    return offsets;
  }

  /** A consumer that polls from the start of the log for as long as the test runs. */
  reader(settings = {}) {
    const events: ClientEvent[] = [];
    const seen: string[] = [];
    const consumer = new Consumer(
      { ...this.client('reader'), emit: (event) => events.push(event) },
      asText({ 'bootstrap.servers': this.bootstrap, 'auto.offset.reset': 'earliest', ...settings }),
    );
    consumer.assign([{ topic: TOPIC, partition: 0 }]);
    start(
      (function* () {
        for (;;) for (const { value } of yield* consumer.poll(1_000)) seen.push(String(value));
      })(),
    );
    return { seen, events };
  }
}
