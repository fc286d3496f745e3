import { vi } from 'vitest';
import { Connection } from '../../../src/main/protocol/connection.ts';
import { errorName } from '../../../src/main/protocol/errors.ts';
import { ConsumerGroupDescribe } from '../../../src/main/protocol/messages/consumer-group-describe.ts';
import { CreateTopics } from '../../../src/main/protocol/messages/create-topics.ts';
import { DescribeGroups } from '../../../src/main/protocol/messages/describe-groups.ts';
import { Fetch } from '../../../src/main/protocol/messages/fetch.ts';
import { FindCoordinator } from '../../../src/main/protocol/messages/find-coordinator.ts';
import { Metadata } from '../../../src/main/protocol/messages/metadata.ts';
import { OffsetFetch } from '../../../src/main/protocol/messages/offset-fetch.ts';
import { Produce } from '../../../src/main/protocol/messages/produce.ts';
import { isControl, splitBatches } from '../../../src/main/protocol/records/batch.ts';
import { tcpDial } from '../../../src/main/protocol/wire/tcp-dial.ts';
import { LiveClock } from '../../../src/main/runtime/live-clock.ts';
import { Process } from '../../../src/main/runtime/process.ts';
import { toPromise } from '../../../src/main/runtime/task.ts';

/** Tries until it passes. */
export const eventually = <T>(check: () => T) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

const MAX_BYTES = 2 ** 28;

function checked(result) {
  if (result.errorCode !== 0) throw new Error(errorName(result.errorCode));
  return result;
}

/** Looks at a cluster through bare requests, apart from the client under test. Its calls do not retry. */
export class Probe {
  readonly addresses: string[];

  constructor(bootstrap: string) {
    this.addresses = bootstrap.split(',');
  }

  async call(brokerId, api, request, version = api.maxVersion) {
    const clock = new LiveClock();
    const process = new Process(clock, 'probe');
    const connection = new Connection(process, tcpDial(process), this.addresses[brokerId], 'probe');
    const { response, failure } = await toPromise(
      connection.call(api, request, { timeoutMs: 20_000, version }),
    );
    process.kill();
    clock.stop();
    if (failure) throw new Error(`${api.name} to broker ${brokerId}: ${failure}`);
    return response;
  }

  async callAny(api, request, version?) {
    for (let brokerId = 0; ; brokerId++) {
      try {
        return await this.call(brokerId, api, request, version);
      } catch (error) {
        if (brokerId === this.addresses.length - 1) throw error;
      }
    }
  }

  async createTopic(name, numPartitions, settings = {}) {
    const configs = Object.entries(settings).map(([key, value]) => ({ name: key, value: String(value) }));
    const topics = [{ name, numPartitions, replicationFactor: 3, configs }];
    checked((await this.callAny(CreateTopics, { topics })).topics[0]);
    await eventually(() => this.log(name));
  }

  async partitions(name) {
    const { topics } = await this.callAny(Metadata, { topics: [{ name }], allowAutoTopicCreation: false });
    return checked(topics[0]).partitions.toSorted((a, b) => a.partitionIndex - b.partitionIndex);
  }

  async append(name, index, batch, transactionalId = null) {
    const { leaderId } = (await this.partitions(name))[index];
    const topicData = [{ name, partitionData: [{ index, records: [batch] }] }];
    const { responses } = await this.call(leaderId, Produce, {
      transactionalId,
      acks: -1,
      timeoutMs: 15_000,
      topicData,
    });
    checked(responses[0].partitionResponses[0]);
  }

  /** The batches of each partition, which must be in one segment. */
  async log(topic, fromOffsets = new Map()) {
    const read = async ({ leaderId, partitionIndex }) => {
      const fetchOffset = fromOffsets.get(partitionIndex) ?? 0;
      const partitions = [{ partition: partitionIndex, fetchOffset, partitionMaxBytes: MAX_BYTES }];
      const request = { maxWaitMs: 0, minBytes: 0, topics: [{ topic, partitions }] };
      const { responses } = await this.call(leaderId, Fetch, request, 12);
      return checked(responses[0].partitions[0]).records.flatMap(splitBatches);
    };
    return Promise.all((await this.partitions(topic)).map(checked).map(read));
  }

  async coordinator(key) {
    return checked(await this.callAny(FindCoordinator, { key }, 3)).nodeId;
  }

  /** Its state and the number of its members, under either group protocol. */
  async group(groupId) {
    const coordinator = await this.coordinator(groupId);
    let [group] = (await this.call(coordinator, ConsumerGroupDescribe, { groupIds: [groupId] })).groups;
    if (group.errorCode !== 0)
      [group] = (await this.call(coordinator, DescribeGroups, { groups: [groupId] })).groups;
    return { state: checked(group).groupState, members: group.members.length };
  }

  /** How many batches of records lie at or past the group's offsets, in the topics where it has any. */
  async unread(groupId) {
    const request = { groups: [{ groupId, topics: null }] };
    const { groups } = await this.call(await this.coordinator(groupId), OffsetFetch, request);
    const { topics } = checked(groups[0]);
    if (topics.length === 0) throw new Error(`The group ${groupId} has committed nothing.`);
    let unread = 0;
    for (const { name, partitions } of topics) {
      const offsets = new Map(partitions.map((each) => [each.partitionIndex, each.committedOffset]));
      unread += (await this.log(name, offsets)).flat().filter((batch) => !isControl(batch)).length;
    }
    return unread;
  }
}
