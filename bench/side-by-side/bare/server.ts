// Shows what Node and the clients allow. As Brokerlab does, it checks each batch's CRC, writes it to three files, and
// checks it again when read. It has a thread for each port, and no replication, record checks, faults or ledger.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { ApiVersions } from '../../../src/main/protocol/messages/api-versions.ts';
import { CreateTopics } from '../../../src/main/protocol/messages/create-topics.ts';
import { DeleteTopics } from '../../../src/main/protocol/messages/delete-topics.ts';
import { Fetch } from '../../../src/main/protocol/messages/fetch.ts';
import { InitProducerId } from '../../../src/main/protocol/messages/init-producer-id.ts';
import { ListOffsets } from '../../../src/main/protocol/messages/list-offsets.ts';
import { Metadata } from '../../../src/main/protocol/messages/metadata.ts';
import { Produce } from '../../../src/main/protocol/messages/produce.ts';
import type { WireApi } from '../../../src/main/protocol/schema/define.ts';
import { decodeRequest, encodeResponse } from '../../../src/main/protocol/wire/envelope.ts';
import { FrameSplitter } from '../../../src/main/protocol/wire/frames.ts';
import { tuneCollector } from '../../../src/main/runtime/collector.ts';
import { toPromise } from '../../../src/main/runtime/task.ts';
import { tcpPorts, type Socket } from '../../../src/main/runtime/tcp.ts';
import { BareLog } from './log.ts';

const HOST = '127.0.0.1';
const NODES = [0, 1, 2];
const PARTITIONS = [0, 1, 2, 3, 4, 5];
/** Kafka's default for one partition of a fetch. */
const PARTITION_BYTES = 1024 * 1024;

const [folder, firstPort] = process.argv.slice(2);
const foldersOf = (topic: string, partition: number) =>
  NODES.map((id) => join(folder, String(id), `${topic}-${partition}`));

/** The benchmark uses one topic at a time. */
let current: { topic: string; logs: BareLog[] } | undefined;

function logOf(topic: string, partition: number) {
  if (current?.topic !== topic) {
    current?.logs.forEach((log) => log.close());
    current = { topic, logs: [] };
  }
  return (current.logs[partition] ??= new BareLog(foldersOf(topic, partition)));
}

const ANSWERS = new Map<WireApi, (request, buffers: Buffer[]) => object>([
  [
    ApiVersions,
    () => ({
      apiKeys: SERVED.map((api) => ({
        apiKey: api.key,
        minVersion: api.advertisedMinVersion,
        // Later versions of Fetch name topics by id.
        maxVersion: Math.min(api.maxVersion, 12),
      })),
    }),
  ],
  [
    Metadata,
    ({ topics }) => ({
      brokers: NODES.map((nodeId) => ({ nodeId, host: HOST, port: Number(firstPort) + nodeId })),
      topics: (topics ?? []).map(({ name }) => ({
        name,
        partitions: PARTITIONS.map((partitionIndex) => ({
          partitionIndex,
          leaderId: partitionIndex % NODES.length,
          replicaNodes: NODES,
          isrNodes: NODES,
        })),
      })),
    }),
  ],
  [CreateTopics, ({ topics }) => ({ topics: topics.map(({ name }) => ({ name })) })],
  [
    DeleteTopics,
    ({ topicNames: [name] }) => {
      for (const path of PARTITIONS.flatMap((partition) => foldersOf(name, partition)))
        rmSync(path, { recursive: true, force: true });
      return { responses: [{ name }] };
    },
  ],
  [InitProducerId, () => ({ producerId: 0, producerEpoch: 0 })],
  [
    Produce,
    ({ topicData: [{ name, partitionData }] }) => {
      const partitionResponses = partitionData.map(({ index, records: [batch] }) => ({
        index,
        baseOffset: logOf(name, index).append(batch),
      }));
      return { responses: [{ name, partitionResponses }] };
    },
  ],
  [
    ListOffsets,
    ({ topics: [{ name, partitions }] }) => ({
      topics: [{ name, partitions: partitions.map(({ partitionIndex }) => ({ partitionIndex, offset: 0 })) }],
    }),
  ],
  [
    Fetch,
    ({ topics: [{ topic, partitions: asked }] }, buffers) => {
      const partitions = asked.map(({ partition, fetchOffset }) => {
        const log = logOf(topic, partition);
        // A client fetches again only once it has the last answer, so the buffer is free.
        const buffer = (buffers[partition] ??= Buffer.allocUnsafe(PARTITION_BYTES));
        const records = [log.readInto(buffer, fetchOffset)];
        return { partitionIndex: partition, highWatermark: log.endOffset, records };
      });
      return { responses: [{ topic, partitions }] };
    },
  ],
]);
const SERVED = [...ANSWERS.keys()];

function serve(socket: Socket) {
  const frames = new FrameSplitter(100e6);
  const buffers: Buffer[] = [];
  socket.attach({
    onData(bytes) {
      frames.push(bytes);
      for (let frame; (frame = frames.next());) {
        const request = decodeRequest(frame, SERVED);
        const body = request.api.completeResponse(ANSWERS.get(request.api)(request.body, buffers));
        const answer = () => socket.write(encodeResponse({ ...request, body }));
        const isEmptyFetch =
          request.api === Fetch && body.responses[0].partitions.every(({ records }) => !records[0].length);
        if (isEmptyFetch) setTimeout(answer, request.body.maxWaitMs);
        else answer();
      }
    },
    room: () => frames.room(),
    onEnd: () => socket.close(),
  });
}

if (isMainThread) {
  for (const id of NODES) new Worker(import.meta.filename, { workerData: id, argv: [folder, firstPort] });
} else {
  await toPromise(tcpPorts.listen(HOST, Number(firstPort) + workerData, serve));
  tuneCollector();
}
