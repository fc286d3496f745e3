import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { Copy } from '../../src/main/client/mirror/copy.ts';
import { Mirror } from '../../src/main/client/mirror/mirror.ts';
import { seal, splitBatches } from '../../src/main/protocol/records/batch.ts';
import { decodeResponse, encodeResponse, refused } from '../../src/main/protocol/wire/envelope.ts';
import { Process } from '../../src/main/runtime/process.ts';
import { sleep } from '../../src/main/runtime/task.ts';
import { IN_MEMORY } from '../../src/main/storage/database.ts';
import { planOf } from '../../src/main/world/mirror-plan.ts';
import { RemoteWorld } from '../../src/main/world/remote/remote-world.ts';
import { PARAMETERS } from '../../src/shared/api.ts';
import { copyOptionsShape } from '../../src/shared/mirror/copy.ts';
import { mirrorOptionsShape } from '../../src/shared/mirror/mirror.ts';
import { UserError } from '../../src/shared/user-error.ts';
import { Bench, texts } from '../client/bench.ts';
import { commit, pair, transact } from '../mirror/pair.ts';
import { byteEdits, edited, fuzz, places, slotsIn } from './support.ts';

const EXTREMES = [-2, -1, 0, 1, 3, 6, 100, 2 ** 31 - 1, -(2 ** 31), 2 ** 53 - 1];
/** No client has cause to send so many in the time that a run takes. */
const MAX_RESPONSES = 30_000;

function spoiled(value, { extreme, edits }) {
  if (typeof value === 'number') return extreme;
  if (typeof value === 'string') return extreme < 0 ? '' : extreme ? value.replace(/.$/, 'A') : '__proto__';
  if (Array.isArray(value)) return extreme < 1 ? [] : extreme < 6 ? value.slice(1) : [...value, ...value];
  if (!Buffer.isBuffer(value)) return typeof value === 'boolean' ? !value : value;
  const bytes = Buffer.from(edited(value, edits));
  if (extreme > 0) splitBatches(bytes).forEach(seal);
  return bytes;
}

const frameOf = (message): Buffer => Buffer.concat(encodeResponse(message)).subarray(4);

/** Throws a KafkaError where the codec would refuse it. */
function broken(message, fault) {
  if (!fault.isWellFormed) return decodeResponse(Buffer.from(edited(frameOf(message), fault.edits)), message);
  const copy = decodeResponse(frameOf(message), message);
  // Defaults are shared, and frozen.
  const slots = slotsIn(copy.body).filter(
    ([holder, name]) => !Object.isFrozen(holder) && name === (fault.field ?? name),
  );
  if (slots.length === 0) return message;
  const [holder, name] = slots[fault.slot % slots.length];
  holder[name] = spoiled(holder[name], fault);
  try {
    return decodeResponse(frameOf(copy), message);
  } catch {
    // The field is too narrow for that number.
    return message;
  }
}

/** The ways to simulated clusters that get their nth response wrong and, if it lasts, every later one of its kind. */
function breaking(fault) {
  let [count, api] = [0, undefined];
  return ({ sim }, process) =>
    (address, receiver) => {
      const channel = sim.cluster.dialFrom(process)(address, {
        onClose: (cause) => receiver.onClose(cause),
        onMessage(message) {
          expect(count, 'responses').toBeLessThan(MAX_RESPONSES);
          const isHit =
            count++ === fault.nth || (fault.lasts && message.api === api) || message.api.name === fault.api;
          if (isHit) api = message.api;
          if (!refused(() => (message = isHit ? broken(message, fault) : message)))
            return receiver.onMessage(message);
          channel.close();
          receiver.onClose();
        },
      });
      return channel;
    };
}

const faultsUpTo = (responses: number) =>
  fc.record({
    nth: places.map((place) => place % responses),
    lasts: fc.boolean(),
    isWellFormed: fc.constantFrom(true, true, true, false),
    slot: places,
    extreme: fc.constantFrom(...EXTREMES),
    edits: byteEdits,
  });

function* tolerating(task) {
  try {
    return yield* task;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
  }
}

/** Each is given a way to make an end on either cluster. The number is about how many responses it gets. */
const CLIENTS = {
  mirror: [
    200,
    function* ({ a, b, endOn, process }) {
      const plan = planOf(z.object(mirrorOptionsShape).parse({ syncGroups: true, checkpointMs: 1000 }));
      for (const mirror of [1, 2].map(() => new Mirror(endOn(a), endOn(b), plan))) {
        yield* mirror.start();
        yield* sleep(process, 2500);
        yield* mirror.stop();
        mirror.status();
      }
    },
  ],
  copy: [
    60,
    function* ({ a, b, endOn }) {
      yield* new Copy(endOn(a), endOn(b), z.object(copyOptionsShape).parse({ topics: ['t'] })).run();
    },
  ],
  connection: [
    30,
    function* ({ a, endOn, process }) {
      const { dial, random } = endOn(a).environment;
      const endpoint = { bootstrapServers: a.sim.bootstrap, dialFrom: () => dial };
      const world = new RemoteWorld({ clock: process, random, endpoint, databasePath: IN_MEMORY });
      yield* world.open(() => {});
      world.state();
      for (const [method, input] of [
        ['browseRecords', { topic: 't', limit: 50 }],
        ['browseRecords', { topic: 't', partition: 0, from: 0, limit: 50 }],
        ['searchRecords', { topic: 't', filter: { text: '2' }, limit: 50 }],
      ])
        yield* tolerating(world.query(method, PARAMETERS[method].parse(input)));
    },
  ],
  'producer and consumer': [
    60,
    function* ({ a, endOn }) {
      const bench = new Bench('t', a.sim.bootstrap, () => endOn(a).environment);
      const producer = bench.producer({
        'transactional.id': 'y',
        'delivery.timeout.ms': 31_000,
        'max.block.ms': 5000,
      });
      const consumer = bench.consumer({ 'default.api.timeout.ms': 5000 });
      consumer.subscribe(['t']);
      for (let polls = 0; polls < 4; polls++) yield* tolerating(consumer.poll(1000));
      yield* tolerating(consumer.close());
      yield* producer.initTransactions();
      producer.beginTransaction();
      yield* producer.sendAndWait({ topic: 't', key: 'k', value: 'v' });
      yield* producer.commitTransaction();
    },
  ],
} as const;

function runAgainst(use, fault) {
  const small = { racks: ['a'], settings: { 'group.initial.rebalance.delay.ms': 0 } };
  const { a, b, run } = pair(small, small);
  run(a.bench.topic(2));
  run(transact(a.bench));
  run(a.bench.write(texts(0, 3), { partition: 1 }));
  commit(a, 't', 5);
  const [process, dialTo] = [new Process(a.sim.clock, 'client'), breaking(fault)];
  const endOn = (side) => ({
    environment: { process, random: side.sim.random.fork('client'), dial: dialTo(side, process) },
    settings: { 'bootstrap.servers': side.sim.bootstrap },
  });
  try {
    return run(tolerating(use({ a, b, endOn, process })), 600_000);
  } finally {
    process.kill();
  }
}

test.each(Object.keys(CLIENTS))('the %s ends, well or with a refusal, whatever a broker answers', (name) => {
  const [responses, use] = CLIENTS[name];
  fc.assert(
    fc.property(faultsUpTo(responses), (fault) => void runAgainst(use, fault)),
    fuzz(25),
  );
});

describe.each([
  ['Metadata', 'partitionIndex', 6],
  ['Metadata', 'partitionIndex', 2 ** 31 - 1],
  ['ListOffsets', 'offset', -1],
  ['Fetch', 'records', -1],
  ['JoinGroup', 'protocolName', 0],
])('when every %s has a wrong %s (%i)', (api, field, extreme) => {
  test.each(Object.keys(CLIENTS))('the %s ends', (name) => {
    const fault = { api, field, extreme, isWellFormed: true, slot: 0, edits: [] };
    expect(() => runAgainst(CLIENTS[name][1], fault)).not.toThrow();
  });
});
