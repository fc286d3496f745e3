import { Admin } from '../../src/main/client/admin/admin.ts';
import { Consumer } from '../../src/main/client/consumer/consumer.ts';
import { Producer } from '../../src/main/client/producer/producer.ts';
import { start } from '../../src/main/runtime/task.ts';
import { asText } from '../support/sim-cluster.ts';
import { SimWorld } from '../world/sim-world.ts';

/** A world whose clients are no actors, and all have one client id, as every librdkafka program has by default. */
export class Outside extends SimWorld {
  #hosts = 0;

  constructor(topicSettings = {}, options?) {
    super(options);
    this.createTopic(topicSettings);
  }

  /** The verdict and the offsets of each finding. */
  get summary() {
    return this.findings.map(({ verdict, ranges }) => [
      verdict,
      ...ranges.map(({ startOffset, endOffset }) => [startOffset, endOffset]),
    ]);
  }

  outsider(overrides = {}) {
    const { environment, settings } = this.client(`host-${++this.#hosts}`);
    return [environment, { ...settings, 'client.id': 'rdkafka', ...asText(overrides) }] as const;
  }

  writer(overrides = {}) {
    return new Producer(...this.outsider({ 'enable.idempotence': false, ...overrides }));
  }

  write(count: number, topic = 't', partition = 0) {
    const producer = this.writer();
    for (let n = 0; n < count; n++) producer.send({ topic, partition, key: `k${n % 2}`, value: `${n}` });
    this.clock.run(producer.close());
  }

  moveGroup(offset: number, group = 'g') {
    const admin = new Admin(...this.outsider());
    this.clock.run(admin.alterGroupOffsets(group, [{ topic: 't', partition: 0, offset }]));
  }

  /** It commits only when told to, and fetches far more than one poll returns. */
  reader(overrides = {}, topic: string | null = 't') {
    const [environment, settings] = this.outsider({
      'group.id': 'g',
      'auto.offset.reset': 'earliest',
      'enable.auto.commit': false,
      'max.poll.records': 1,
      ...overrides,
    });
    const consumer = new Consumer(environment, settings);
    if (topic) consumer.subscribe([topic]);
    else consumer.assign([{ topic: 't', partition: 0 }]);
    return {
      consumer,
      kill: () => environment.process.kill(),
      commit: () => this.clock.run(consumer.commitSync()),
      close: () => this.clock.run(consumer.close()),
      idle: () => this.clock.run(consumer.poll(5000)),
      pollInBackground: () => start(consumer.poll(120_000)),
      read: (count: number) =>
        Array.from({ length: count }, () => this.clock.run(consumer.poll(120_000))[0].offset),
    };
  }
}
