import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KafkaError } from '../../src/main/protocol/errors.ts';
import { CreateTopics } from '../../src/main/protocol/messages/create-topics.ts';
import { SERVED_APIS } from '../../src/main/cluster/requests/index.ts';
import { compress, decompress } from '../../src/main/protocol/records/compression.ts';
import { decodeRequest, encodeRequest, expectsResponse } from '../../src/main/protocol/wire/envelope.ts';
import { Random } from '../../src/main/runtime/random.ts';
import { OddRequests } from '../support/odd-requests.ts';
import { SimCluster } from '../support/sim-cluster.ts';
import { byteEdits, edited, fuzz, places } from './support.ts';

function orRefused<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof KafkaError) return undefined;
    throw error;
  }
}

test.each(['lz4', 'snappy'] as const)(
  'damaged %s is refused, or inflates within its limit to bytes of its own',
  (codec) => {
    const unit = fc.constantFrom('a', 'b', 'abc', 'kafka ', 'x'.repeat(90));
    // The long ones reach lz4's loop for the middle of a block.
    const texts = fc.oneof(
      { arbitrary: fc.string({ unit, minLength: 1, size: 'medium' }), weight: 4 },
      fc.string({
        unit: fc.constantFrom('a', 'b', 'c', 'kafka ', 'offset '),
        minLength: 1200,
        maxLength: 1500,
      }),
    );
    const holds = fc.property(texts, byteEdits, (text, edits) => {
      const bytes = Buffer.from(edited(compress(codec, Buffer.from(text)), edits));
      const inflated = orRefused(() => decompress(codec, bytes, 5000)) ?? Buffer.alloc(0);
      // The output starts as uninitialised memory, none of which may show.
      const known = new Set(bytes);
      return inflated.length <= 5000 && inflated.every((each) => known.has(each));
    });
    fc.assert(holds, fuzz(2000));
  },
);

// The simulated cluster throws if a handler or a timer does.
test('a damaged request is refused by the reader, or served with no crash', () => {
  let sim: SimCluster;
  let count = 0;
  const holds = fc.property(fc.constantFrom(...SERVED_APIS), places, byteEdits, (api, seed, edits) => {
    if (count++ % 2000 === 0) {
      sim?.close();
      sim = new SimCluster({
        racks: ['a'],
        settings: { 'offsets.topic.num.partitions': 1, 'transaction.state.log.num.partitions': 1 },
      });
      sim.request(0, CreateTopics, { topics: [{ name: 't', numPartitions: 2, replicationFactor: 1 }] });
    }
    const version = api.minVersion + (seed % (api.maxVersion - api.minVersion + 1));
    const body = new OddRequests(new Random(seed)).draw(api, version);
    const frame = Buffer.concat(
      encodeRequest({ api, version, correlationId: 0, clientId: '', body }),
    ).subarray(4);
    const request = orRefused(() => decodeRequest(Buffer.from(edited(frame, edits)), SERVED_APIS));
    if (!request) return;
    const connection = sim.connect(0);
    if (!expectsResponse(request)) connection.post(request.api, request.body, request.version);
    else connection.send(request.api, request.body, { timeoutMs: 1000, version: request.version }, () => {});
    sim.advance(20);
    connection.close();
  });
  fc.assert(holds, fuzz(1000));
  expect(sim.cluster.status().brokers[0].state).toBe('running');
});
