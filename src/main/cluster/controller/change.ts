import type { ControlEvent, Election, PartitionRef } from '../../../shared/events/cluster.ts';
import { partitionName } from '../../../shared/topic-partition.ts';
import {
  NO_LEADER,
  type BrokerRegistration,
  type MetadataRecord,
  type PartitionState,
} from '../../storage/metadata-records.ts';
import type { MetadataImage, Topic } from '../metadata/image.ts';
import type { SettingsView } from '../metadata/settings-view.ts';
import { changePartition, type PartitionChange } from './partition-change.ts';

export type Decide = (state: PartitionState, topic: Topic, partition: number) => PartitionChange | false;

/** One atomic change of the metadata, being decided. Later steps see the brokers and partitions of earlier ones. */
export class Change {
  readonly records: MetadataRecord[] = [];
  readonly events: ControlEvent[] = [];
  readonly #image: MetadataImage;
  readonly #settings: SettingsView;
  readonly #brokers = new Map<number, BrokerRegistration>();
  readonly #partitions = new Map<Topic, Map<number, PartitionState>>();

  constructor(image: MetadataImage, settings: SettingsView) {
    this.#image = image;
    this.#settings = settings;
  }

  readonly isActive = (brokerId: number): boolean => {
    const broker = this.#broker(brokerId);
    return broker !== undefined && !broker.fenced && !broker.inControlledShutdown;
  };

  setBroker(broker: BrokerRegistration): void {
    if ((this.#broker(broker.id)?.fenced ?? true) !== broker.fenced) {
      this.events.push({ type: broker.fenced ? 'broker-fenced' : 'broker-unfenced', brokerId: broker.id });
    }
    this.#brokers.set(broker.id, broker);
    this.records.push({ type: 'broker', broker });
  }

  addPartition(
    { id: topicId, name }: Pick<Topic, 'id' | 'name'>,
    partition: number,
    replicas: readonly number[],
  ): void {
    const isr = replicas.filter(this.isActive);
    const leader = isr[0] ?? NO_LEADER;
    const state: PartitionState = {
      replicas,
      isr,
      elr: [],
      lastKnownLeader: NO_LEADER,
      addingReplicas: [],
      removingReplicas: [],
      damagedReplicas: [],
      leader,
      leaderEpoch: 0,
      partitionEpoch: 0,
    };
    this.records.push({ type: 'partition', topicId, partition, state });
    this.#announceLeader({ topic: name, topicId, partition }, state, NO_LEADER, 'first');
  }

  /** An existing partition, with this change so far. */
  stateOf(topic: Topic, partition: number): PartitionState {
    const state = this.#partitions.get(topic)?.get(partition) ?? topic.partitions[partition];
    if (!state) throw new Error(`${partitionName({ topic: topic.name, partition })} does not exist.`);
    return state;
  }

  /** Changes an existing partition, and returns its state after that. */
  changePartition(topic: Topic, partition: number, change: PartitionChange): PartitionState {
    const before = this.stateOf(topic, partition);
    const settings = this.#settings.topic(topic.name);
    const outcome = changePartition(before, change, {
      minInsyncReplicas: settings['min.insync.replicas'],
      tracksEligibleLeaders: this.#settings.tracksEligibleLeaders,
      allowsUnclean: settings['unclean.leader.election.enable'],
      isActive: this.isActive,
    });
    if (!outcome) return before;

    const { state, election } = outcome;
    const ref = { topic: topic.name, topicId: topic.id, partition };
    const changed = this.#partitions.get(topic) ?? new Map<number, PartitionState>();
    this.#partitions.set(topic, changed.set(partition, state));
    this.records.push({ type: 'partition', topicId: topic.id, partition, state });
    const [isr, previousIsr] = [state.isr, before.isr];
    if (String(isr) !== String(previousIsr)) {
      const minInsyncReplicas = this.#settings.minInsyncReplicas(topic.name, state);
      this.events.push({ type: 'isr-changed', partition: ref, isr, previousIsr, minInsyncReplicas });
    }
    if (election) this.#announceLeader(ref, state, before.leader, election);
    return state;
  }

  /** Changes each partition for which `decide` has something to ask. */
  changeEach(decide: Decide, topics: Iterable<Topic> = this.#image.topics.values()): void {
    for (const topic of topics) {
      for (const partition of topic.partitions.keys()) {
        const change = decide(this.stateOf(topic, partition), topic, partition);
        if (change) this.changePartition(topic, partition, change);
      }
    }
  }

  #announceLeader(
    partition: PartitionRef,
    { leader, leaderEpoch }: PartitionState,
    previousLeader: number,
    election: Election,
  ): void {
    this.events.push({ type: 'leader-elected', partition, leader, previousLeader, leaderEpoch, election });
  }

  #broker(brokerId: number): BrokerRegistration | undefined {
    return this.#brokers.get(brokerId) ?? this.#image.brokers.get(brokerId);
  }
}
