import type { Overrides } from '../../../shared/settings/setting.ts';
import type {
  BrokerRegistration,
  ConfigResource,
  MetadataRecord,
  PartitionState,
} from '../../storage/metadata-records.ts';

export interface Topic {
  readonly id: string;
  readonly name: string;
  readonly partitions: PartitionState[];
}

const NO_OVERRIDES: Overrides = {};

/** The cluster's metadata as one node knows it. A broker's copy can be stale. */
export class MetadataImage {
  readonly brokers = new Map<number, BrokerRegistration>();
  readonly topics = new Map<string, Topic>();
  readonly topicsById = new Map<string, Topic>();
  readonly #configs = { topic: new Map<string, Overrides>(), broker: new Map<string, Overrides>() };
  nextProducerId = 0;
  /** How many changes the controller had made when this view was current. */
  offset = -1;

  partition(topic: string, partition: number): PartitionState | undefined {
    return this.topics.get(topic)?.partitions[partition];
  }

  /** A new object after each change, so it can be cached by identity. */
  overrides({ kind, name }: ConfigResource): Overrides {
    return this.#configs[kind].get(name) ?? NO_OVERRIDES;
  }

  /** The topics that a resource's settings can bear on. */
  topicsUnder({ kind, name }: ConfigResource): Iterable<Topic> {
    if (kind === 'broker') return this.topics.values();
    const topic = this.topics.get(name);
    return topic ? [topic] : [];
  }

  /** Brokers that clients are told about. */
  liveBrokers(): BrokerRegistration[] {
    return [...this.brokers.values()].filter((broker) => !broker.fenced).sort((a, b) => a.id - b.id);
  }

  apply(record: MetadataRecord): void {
    switch (record.type) {
      case 'broker':
        this.brokers.set(record.broker.id, record.broker);
        break;
      case 'broker-removed':
        this.brokers.delete(record.brokerId);
        this.#configs.broker.delete(String(record.brokerId));
        break;
      case 'topic': {
        const topic = { id: record.topicId, name: record.name, partitions: [] };
        this.topics.set(topic.name, topic);
        this.topicsById.set(topic.id, topic);
        break;
      }
      case 'topic-removed': {
        const { id, name } = this.#topic(record.topicId);
        this.topics.delete(name);
        this.topicsById.delete(id);
        this.#configs.topic.delete(name);
        break;
      }
      case 'partition':
        this.#topic(record.topicId).partitions[record.partition] = record.state;
        break;
      case 'config': {
        const { [record.name]: _replaced, ...others } = this.overrides(record.resource);
        const overrides = record.value === null ? others : { ...others, [record.name]: record.value };
        this.#configs[record.resource.kind].set(record.resource.name, overrides);
        break;
      }
      case 'producer-ids':
        this.nextProducerId = record.nextProducerId;
    }
  }

  /** Forgets everything, before a snapshot is applied. */
  clear(): void {
    for (const map of [this.brokers, this.topics, this.topicsById, ...Object.values(this.#configs)])
      map.clear();
  }

  /** The records that build this image from nothing. */
  *snapshot(): Iterable<MetadataRecord> {
    yield { type: 'producer-ids', nextProducerId: this.nextProducerId };
    for (const broker of this.brokers.values()) yield { type: 'broker', broker };
    for (const { id: topicId, name, partitions } of this.topics.values()) {
      yield { type: 'topic', topicId, name };
      for (const [partition, state] of partitions.entries())
        yield { type: 'partition', topicId, partition, state };
    }
    for (const kind of ['topic', 'broker'] as const) {
      for (const [resourceName, overrides] of this.#configs[kind]) {
        const resource = { kind, name: resourceName };
        for (const [name, value] of Object.entries(overrides))
          yield { type: 'config', resource, name, value };
      }
    }
  }

  #topic(topicId: string): Topic {
    const topic = this.topicsById.get(topicId);
    if (!topic) throw new Error(`A metadata record names the unknown topic ${topicId}.`);
    return topic;
  }
}
