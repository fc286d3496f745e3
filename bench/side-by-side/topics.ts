import { globSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CreateTopics } from '../../src/main/protocol/messages/create-topics.ts';
import { DeleteTopics } from '../../src/main/protocol/messages/delete-topics.ts';
import { Produce } from '../../src/main/protocol/messages/produce.ts';
import { buildBatch } from '../../src/main/protocol/records/builder.ts';
import { ErrorCode } from '../../src/shared/error-codes.ts';
import { Probe } from '../../test/live/support/probe.ts';
import type { Launched } from './contenders.ts';

const PATIENCE_MS = 180_000;

/** Asks again soon, though less often the longer it takes, so that asking never slows a slow start. */
async function insist(attempt: () => unknown) {
  for (const startMs = performance.now(); ;) {
    const waitedMs = performance.now() - startMs;
    try {
      return await attempt();
    } catch (error) {
      if (waitedMs > PATIENCE_MS) throw error;
      await sleep(Math.max(5, waitedMs / 100));
    }
  }
}

export async function createTopic({ bootstrap, logFolders }: Launched, name: string, numPartitions = 6) {
  const probe = new Probe(bootstrap);
  await insist(async () => {
    const request = { topics: [{ name, numPartitions, replicationFactor: logFolders.length }] };
    const [{ errorCode }] = (await probe.call(0, CreateTopics, request)).topics;
    if (errorCode !== ErrorCode.NONE && errorCode !== ErrorCode.TOPIC_ALREADY_EXISTS)
      throw new Error(`Error ${errorCode}`);
  });
}

/** Returns once each of these partitions has acknowledged a write with acks=all. */
export async function writeToEach({ bootstrap }: Launched, name: string, count: number) {
  const probe = new Probe(bootstrap);
  const waiting = new Set(Array(count).keys());
  const records = [buildBatch([{ key: null, value: Buffer.from('x'), timestampMs: Date.now() }])];
  await insist(async () => {
    const led = (await probe.partitions(name)).filter(
      (each) => waiting.has(each.partitionIndex) && each.leaderId >= 0,
    );
    const writes = [...Map.groupBy(led, ({ leaderId }) => leaderId)].map(async ([leaderId, partitions]) => {
      const topicData = [
        { name, partitionData: partitions.map(({ partitionIndex: index }) => ({ index, records })) },
      ];
      const { responses } = await probe.call(leaderId, Produce, {
        transactionalId: null,
        acks: -1,
        timeoutMs: 15_000,
        topicData,
      });
      for (const { index, errorCode } of responses[0].partitionResponses)
        if (errorCode === ErrorCode.NONE) waiting.delete(index);
    });
    await Promise.all(writes);
    if (waiting.size > 0) throw new Error(`${waiting.size} partitions of ${name} take no writes.`);
  });
}

const bytesOn = (logFolder: string, name: string) =>
  globSync(join(logFolder, `${name}-*/*.log`)).reduce(
    (sum, path) => sum + (statSync(path, { throwIfNoEntry: false })?.size ?? 0),
    0,
  );

let made = 0;

/** Lends a new topic whose leaders are ready. Then checks that every broker has all of it in files, and deletes it. */
export async function withTopic<T>(cluster: Launched, use: (name: string) => Promise<T>) {
  const name = `load${++made}`;
  const probe = new Probe(cluster.bootstrap);
  await createTopic(cluster, name);
  await insist(() => probe.log(name));
  const result = await use(name);
  const sizes = cluster.logFolders.map((folder) => bytesOn(folder, name));
  if (sizes[0] === 0 || new Set(sizes).size > 1)
    throw new Error(`The copies of ${name} have ${sizes} bytes.`);
  await probe.call(0, DeleteTopics, { topicNames: [name], timeoutMs: 30_000 }, 5);
  await insist(() => {
    if (cluster.logFolders.some((folder) => bytesOn(folder, name) > 0))
      throw new Error(`${name} is still on disk.`);
  });
  return result;
}
