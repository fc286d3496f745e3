import { ErrorCode } from '../../../src/main/protocol/errors.ts';
import { CreateTopics } from '../../../src/main/protocol/messages/create-topics.ts';
import { DeleteRecords } from '../../../src/main/protocol/messages/delete-records.ts';
import { DescribeLogDirs } from '../../../src/main/protocol/messages/describe-log-dirs.ts';
import { Fetch } from '../../../src/main/protocol/messages/fetch.ts';
import { ListOffsets } from '../../../src/main/protocol/messages/list-offsets.ts';
import { OffsetForLeaderEpoch } from '../../../src/main/protocol/messages/offset-for-leader-epoch.ts';
import { Produce } from '../../../src/main/protocol/messages/produce.ts';
import { lastOffsetOf, splitBatches } from '../../../src/main/protocol/records/batch.ts';
import type { Stage } from '../support/stage.ts';
import { describeTopics, untilOnEveryBroker } from './cluster.ts';
import { batchOf, listRecords, type RecordSpec } from './records.ts';

export const LATEST = -1;
export const EARLIEST = -2;
export const READ_COMMITTED = 1;
/** No topic has it. */
export const UNKNOWN_TOPIC_ID = 'AQIDBAUGBwgJCgsMDQ4PEA';

export interface TopicSpec {
  name?: string;
  /** Of each partition, leader first. */
  replicas?: number[][];
  configs?: Record<string, string | number | boolean>;
}

/** Most requests go to `leader`, about partition 0, unless their options name a `broker` or a `partition`. */
export class Topic {
  readonly name: string;
  readonly id: string;
  leader: number;
  readonly #stage: Stage;

  constructor(stage: Stage, name: string, id = UNKNOWN_TOPIC_ID, leader = 0) {
    this.#stage = stage;
    this.name = name;
    this.id = id;
    this.leader = leader;
  }

  produceRequest(records: Buffer | RecordSpec[], { partition = 0, ...fields } = {}) {
    const bytes = Buffer.isBuffer(records) ? records : batchOf(records);
    const topicData = [{ name: this.name, partitionData: [{ index: partition, records: [bytes] }] }];
    return { acks: -1, timeoutMs: 30_000, topicData, ...fields };
  }

  async produce(records: Buffer | RecordSpec[], { broker = this.leader, ...options } = {}) {
    const { responses } = await this.#stage.call(broker, Produce, this.produceRequest(records, options));
    // Kafka's text here quotes its own Java objects.
    const { errorMessage, recordErrors, ...result } = responses[0].partitionResponses[0];
    return { ...result, refusedRecords: recordErrors.map(({ batchIndex }) => batchIndex) };
  }

  /** Writes each record as a batch of its own, and demands that all are taken. */
  async fill(records: RecordSpec[], options = {}): Promise<void> {
    for (const record of records) {
      const { errorCode } = await this.produce([record], options);
      if (errorCode !== ErrorCode.NONE) throw new Error(`A write was refused with error ${errorCode}.`);
    }
  }

  /** This topic's part of a Fetch request. */
  wanted(...partitions: object[]) {
    const defaults = { partition: 0, fetchOffset: 0, partitionMaxBytes: 2 ** 22 };
    return { topic: this.name, topicId: this.id, partitions: partitions.map((p) => ({ ...defaults, ...p })) };
  }

  /** The options hold fields of the request and of its one partition alike. */
  async fetch(fetchOffset = 0, { broker = this.leader, ...fields } = {}) {
    const topics = [this.wanted({ fetchOffset, ...fields })];
    const { responses } = await this.#stage.call(broker, Fetch, {
      maxWaitMs: 0,
      minBytes: 1,
      topics,
      ...fields,
    });
    return responses[0].partitions[0];
  }

  /** Everything that a consumer can see from the offset on. One fetch stops at the end of a segment. */
  async read(offset = 0, options = {}): Promise<string[]> {
    const fetched = await this.fetch(offset, options);
    if (fetched.errorCode !== ErrorCode.NONE) return [`error ${fetched.errorCode}`];
    const last = splitBatches(Buffer.concat(fetched.records)).at(-1);
    return last ? [...listRecords(fetched), ...(await this.read(lastOffsetOf(last) + 1, options))] : [];
  }

  async offsetAt(timestamp: number, { broker = this.leader, partition = 0, ...fields } = {}) {
    const partitions = [{ partitionIndex: partition, timestamp, ...fields }];
    const request = { replicaId: -1, topics: [{ name: this.name, partitions }], ...fields };
    return (await this.#stage.call(broker, ListOffsets, request)).topics[0].partitions[0];
  }

  untilHighWatermark(offset: number, options = {}) {
    return this.#stage.until(
      () => this.fetch(offset, options),
      ({ highWatermark }) => highWatermark === offset,
    );
  }

  async epochEnd(leaderEpoch: number, { broker = this.leader, ...fields } = {}) {
    const topics = [{ topic: this.name, partitions: [{ partition: 0, leaderEpoch, ...fields }] }];
    const response = await this.#stage.call(broker, OffsetForLeaderEpoch, { replicaId: -1, topics });
    return response.topics[0].partitions[0];
  }

  async deleteRecords(offset: number, { broker = this.leader, partition = 0, timeoutMs = 30_000 } = {}) {
    const topics = [{ name: this.name, partitions: [{ partitionIndex: partition, offset }] }];
    return (await this.#stage.call(broker, DeleteRecords, { topics, timeoutMs })).topics[0].partitions[0];
  }

  async sizeBytes(broker = this.leader): Promise<number | undefined> {
    const topics = [{ topic: this.name, partitions: [0] }];
    const { results } = await this.#stage.call(broker, DescribeLogDirs, { topics });
    return results[0].topics[0]?.partitions[0]?.partitionSize;
  }

  /** Partition 0, once every live broker sees it as wanted. */
  untilState(isWanted: (partition) => unknown) {
    const ask = async (id: number) => (await describeTopics(this.#stage, id, [this.name]))[0].partitions[0];
    return untilOnEveryBroker(this.#stage, ask, (partition) => partition && isWanted(partition));
  }

  untilIsr(...brokerIds: number[]) {
    return this.untilState(({ isrNodes }) => `${isrNodes.toSorted()}` === `${brokerIds}`);
  }

  /** Waits until the broker serves partition 0, and sends later requests there. */
  async untilLedBy(brokerId: number) {
    const state = await this.untilState(({ leaderId }) => leaderId === brokerId);
    this.leader = brokerId;
    await this.untilServed(0, brokerId);
    return state;
  }

  async untilServed(partition: number, broker: number): Promise<void> {
    await this.#stage.until(
      () => this.offsetAt(EARLIEST, { partition, broker }),
      ({ errorCode }) => errorCode === ErrorCode.NONE,
    );
  }
}

export function configList(configs: TopicSpec['configs']) {
  return Object.entries(configs).map(([name, value]) => ({
    name,
    value: value === null ? null : String(value),
  }));
}

/** One topic of a CreateTopics request, to be deleted when the case ends. */
export function creatable(stage: Stage, name: string, fields = {}) {
  stage.topicNames.add(stage.name(name));
  return {
    name: stage.name(name),
    numPartitions: -1,
    replicationFactor: -1,
    assignments: [],
    configs: [],
    ...fields,
  };
}

export const assigned = (...replicas: number[][]) => ({
  assignments: replicas.map((brokerIds, partitionIndex) => ({ partitionIndex, brokerIds })),
});

/** Resolves once the leaders serve it and every live broker knows it. */
export async function createTopic(stage: Stage, spec: TopicSpec = {}): Promise<Topic> {
  const { name = 'orders', replicas = [[0, 1, 2]] } = spec;
  // The cases' timestamps are small numbers, and so decades old.
  const configs = configList({ 'retention.ms': -1, ...spec.configs });
  const request = {
    topics: [creatable(stage, name, { ...assigned(...replicas), configs })],
    timeoutMs: 30_000,
  };
  const [created] = (await stage.call(stage.liveBrokers[0], CreateTopics, request, { version: 7 })).topics;
  if (created.errorCode !== ErrorCode.NONE)
    throw new Error(`${name} was not created: ${created.errorMessage}`);
  stage.alias(created.topicId, `<id of ${name}>`);
  const topic = new Topic(stage, created.name, created.topicId, replicas[0][0]);
  await topic.untilState(() => true);
  await Promise.all(replicas.map(([leader], partition) => topic.untilServed(partition, leader)));
  return topic;
}

export function missingTopic(stage: Stage): Topic {
  return new Topic(stage, stage.name('missing'));
}

/** Replicas for this many partitions, all led by broker 0. */
export function onBrokerZero(partitionCount: number): number[][] {
  return Array.from({ length: partitionCount }, () => [0, 1, 2]);
}
