import { once } from 'node:events';
import net from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ErrorCode } from '../../src/main/protocol/errors.ts';
import { ApiVersions } from '../../src/main/protocol/messages/api-versions.ts';
import { Fetch } from '../../src/main/protocol/messages/fetch.ts';
import { Heartbeat } from '../../src/main/protocol/messages/heartbeat.ts';
import { Produce } from '../../src/main/protocol/messages/produce.ts';
import { SERVED_APIS } from '../../src/main/cluster/requests/index.ts';
import { bridgeSocket, MAX_UNANSWERED } from '../../src/main/protocol/wire/bridge.ts';
import { encodeRequest, expectsResponse } from '../../src/main/protocol/wire/envelope.ts';
import { FrameSplitter, writeFrame } from '../../src/main/protocol/wire/frames.ts';
import { tcpDial } from '../../src/main/protocol/wire/tcp-dial.ts';
import { LiveClock } from '../../src/main/runtime/live-clock.ts';
import { Process } from '../../src/main/runtime/process.ts';
import { toPromise } from '../../src/main/runtime/task.ts';
import { tcpPorts } from '../../src/main/runtime/tcp.ts';
import { PortInUseError } from '../../src/shared/port-in-use-error.ts';
import { buffers, SEED } from './arbitraries.ts';

const MAX_REQUEST_BYTES = 1_000_000;
const hex = (text) => Buffer.from(text.replaceAll(' ', ''), 'hex');
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });

const message = (api, draft, correlationId = 0) => ({
  api,
  version: api.maxVersion,
  correlationId,
  clientId: 'test',
  body: api.completeRequest(draft),
});
const heartbeat = (id) => message(Heartbeat, { groupId: 'g', generationId: 1, memberId: 'm' }, id);
const produce = (acks, bytes, id) =>
  message(
    Produce,
    { acks, timeoutMs: 1, topicData: [{ name: 't', partitionData: [{ index: 0, records: [bytes] }] }] },
    id,
  );
const framed = (...requests) => Buffer.concat(requests.flatMap(encodeRequest));

/** A bridged port whose requests the test answers, or leaves unanswered while `frozen`. */
async function bridged(answerTo = ({ api, body }) => api.reject(body, ErrorCode.NONE)) {
  const server = { requests: [], frozen: false, closedChannels: 0 };
  const owed = [];
  server.thaw = () => {
    server.frozen = false;
    for (const answer of owed.splice(0)) answer();
  };
  const open = (receiver) => ({
    close: () => server.closedChannels++,
    send(request) {
      server.requests.push(request);
      const body = expectsResponse(request) ? request.api.completeResponse(answerTo(request)) : undefined;
      owed.push(() => receiver.onMessage({ ...request, body }));
      if (!server.frozen) queueMicrotask(server.thaw);
    },
  });
  const listener = await toPromise(
    tcpPorts.listen('127.0.0.1', 0, (socket) => {
      server.pause = vi.spyOn(socket, 'pause');
      bridgeSocket(socket, open, SERVED_APIS, MAX_REQUEST_BYTES);
    }),
  );
  server.port = listener.port;
  server.close = () => toPromise(listener.close());
  server.connect = () => net.connect(listener.port, '127.0.0.1').on('error', () => {});
  onTestFinished(server.close);
  return server;
}

function dial(address) {
  const process = new Process(new LiveClock(), 'client');
  const heard = [];
  const channel = tcpDial(process)(address, {
    onMessage: ({ correlationId }) => heard.push(correlationId),
    onClose: () => heard.push('closed'),
  });
  onTestFinished(() => process.kill());
  return { process, heard, channel };
}

test('frames are found however the stream is cut, and however late they are asked for', () => {
  const reads = fc.array(fc.tuple(fc.integer({ min: 1, max: 60 }), fc.boolean()), { minLength: 1 });
  const property = fc.property(fc.array(buffers()), reads, (frames, steps) => {
    const stream = Buffer.concat(frames.flatMap((frame) => writeFrame((out) => out.copy(frame))));
    const splitter = new FrameSplitter(100);
    const found = [];
    const collect = () => {
      for (let frame; (frame = splitter.next());) found.push(frame);
    };
    for (let at = 0, turn = 0; at < stream.length; turn++) {
      const [step, isLate] = steps[turn % steps.length];
      const room = splitter.room() ?? Buffer.alloc(step);
      if (isLate) collect();
      const sizeBytes = stream.copy(room, 0, at, at + step);
      splitter.push(room.subarray(0, sizeBytes));
      at += sizeBytes;
      if (step % 2 === 0) collect();
    }
    collect();
    expect(found).toEqual(frames);
  });
  fc.assert(property, { seed: SEED, numRuns: 1000 });
});

test('a frame that is only claimed gets no buffer, and one that is coming is read in place', () => {
  const splitter = new FrameSplitter(MAX_REQUEST_BYTES);
  splitter.push(Buffer.concat([hex('000f4240'), Buffer.alloc(1000)]));
  expect([splitter.next(), splitter.room()]).toEqual([undefined, undefined]);
  splitter.push(Buffer.alloc(64_000));
  const room = splitter.room();
  expect(room).toHaveLength(935_000);
  splitter.push(room);
  expect(splitter.next().buffer).toBe(room.buffer);
});

describe('the bridge', () => {
  test.each([
    ['an oversized frame', hex('000f4241')],
    ['a negative length', hex('ffffffff')],
    ['an empty frame', hex('00000000')],
    ['an HTTP request', Buffer.from('GET / HTTP/1.1\r\n\r\n')],
    ['an unknown API', hex('0000000a 03e7 0000 00000001 ffff')],
    ['a version that is not served', hex('0000000a 0000 0002 00000001 ffff')],
    ['a body that ends early', hex('0000000c 000c 0000 00000001 ffff 7fff')],
  ])('closes the connection that sends %s, and no other', async (_name, bytes) => {
    const server = await bridged();
    const bystander = dial(`127.0.0.1:${server.port}`);
    const socket = server.connect();
    socket.write(bytes);
    await once(socket, 'close');
    bystander.channel.send(heartbeat(1));
    await eventually(() => expect(bystander.heard).toEqual([1]));
    expect([server.requests.length, server.closedChannels]).toEqual([1, 1]);
  });

  test('answers an ApiVersions that is too new in version 0, and stays open', async () => {
    const socket = (await bridged()).connect();
    socket.write(hex('0000000d 0012 0063 00000005 ffff abcdef'));
    expect(await once(socket, 'data')).toEqual([hex('00000010 00000005 0023 00000001 0012 0000 0004')]);
    socket.write(framed(message(ApiVersions, {}, 6)));
    expect((await once(socket, 'data'))[0].readInt32BE(4)).toBe(6);
  });

  test('answers in order, and not at all for acks=0', async () => {
    const { channel, heard } = dial(`127.0.0.1:${(await bridged()).port}`);
    const ids = Array.from({ length: 50 }, (_, id) => id);
    for (const id of ids) channel.send(produce(id % 2, Buffer.alloc(id * 5000), id));
    await eventually(() => expect(heard).toEqual(ids.filter((id) => id % 2)));
  });

  test('keeps apart the large requests of clients that write at the same time', async () => {
    const server = await bridged();
    const streams = [1, 2, 3].map((client) =>
      framed(...[1, 2, 3].map((id) => produce(0, Buffer.alloc(300_000 * id, `${client} ${id};`), client))),
    );
    await Promise.all(
      streams.map(async (stream, client) => {
        const socket = server.connect();
        const step = [9_001, 50_003, 200_007][client];
        for (let at = 0; at < stream.length; at += step) {
          socket.write(stream.subarray(at, at + step));
          await nextTurn();
        }
        socket.end();
      }),
    );
    await eventually(() => expect(server.closedChannels).toBe(3));
    for (const [index, stream] of streams.entries()) {
      const received = framed(...server.requests.filter(({ correlationId }) => correlationId === index + 1));
      expect(received.equals(stream)).toBe(true);
    }
  });

  test('stops reading while the broker does not answer, and loses no acks=0 write of a client that has left', async () => {
    const server = await bridged();
    server.frozen = true;
    const sent = Array.from({ length: 40 }, (_, id) => produce(0, Buffer.alloc(500, id), id));
    const socket = server.connect().end(framed(...sent), () => socket.destroy());
    await once(socket, 'close');
    await eventually(() => expect(server.pause).toHaveBeenCalled());
    expect(server.requests).toHaveLength(MAX_UNANSWERED);
    server.thaw();
    await eventually(() => expect(server.closedChannels).toBe(1));
    expect(server.requests.map(({ body }) => body)).toEqual(sent.map(({ body }) => body));
  });

  test('holds one large answer at a time for a client that does not read', async () => {
    const records = [Buffer.alloc(64 * 1024 * 1024)];
    const partitions = [{ partitionIndex: 0, highWatermark: 0, records }];
    const server = await bridged(() => ({ responses: [{ partitions }] }));
    const socket = server.connect();
    socket.write(
      framed(...[1, 2, 3].map((id) => message(Fetch, { maxWaitMs: 0, minBytes: 0, topics: [] }, id))),
    );
    await once(socket, 'readable');
    expect(server.requests).toHaveLength(1);
    socket.on('data', () => {});
    await eventually(() => expect(server.requests).toHaveLength(3));
  });

  test('closes its channel when the client leaves with a request unanswered', async () => {
    const server = await bridged();
    server.frozen = true;
    server.connect().end(framed(heartbeat(1)));
    await eventually(() => expect([server.requests.length, server.closedChannels]).toEqual([1, 1]));
  });
});

describe('a listener', () => {
  test('names a port that is taken', async () => {
    const { port } = await bridged();
    const listening = toPromise(tcpPorts.listen('127.0.0.1', port, () => {}));
    await expect(listening).rejects.toThrow(PortInUseError);
    await expect(listening).rejects.toThrow(`Port ${port}`);
  });

  test('ends its connections when it closes, and then refuses new ones', async () => {
    const server = await bridged();
    const first = dial(`localhost:${server.port}`);
    first.channel.send(heartbeat(1));
    await eventually(() => expect(first.heard).toEqual([1]));
    await server.close();
    const second = dial(`127.0.0.1:${server.port}`);
    await eventually(() => expect([first.heard, second.heard]).toEqual([[1, 'closed'], ['closed']]));
  });
});

describe('a dialled channel', () => {
  test.each(['no-port', '127.0.0.1:99999'])('to %s closes', async (address) => {
    const { heard } = dial(address);
    await eventually(() => expect(heard).toEqual(['closed']));
  });

  test('to a server that is not Kafka closes', async () => {
    const listener = await toPromise(
      tcpPorts.listen('127.0.0.1', 0, (socket) => socket.write([Buffer.from('HTTP/1.1 400')])),
    );
    onTestFinished(() => toPromise(listener.close()));
    const { heard } = dial(`127.0.0.1:${listener.port}`);
    await eventually(() => expect(heard).toEqual(['closed']));
  });

  test('hears nothing while its process is frozen, and closes when it is killed', async () => {
    const server = await bridged();
    const { process, channel, heard } = dial(`127.0.0.1:${server.port}`);
    const deliver = vi.spyOn(process, 'deliver');
    channel.send(heartbeat(1));
    process.freeze();
    await eventually(() => expect(deliver).toHaveBeenCalled());
    expect(heard).toEqual([]);
    process.thaw();
    process.kill();
    await eventually(() => expect(server.closedChannels).toBe(1));
    expect(heard).toEqual([1]);
  });
});
