import { describe, expect, it } from 'vitest';
import { Cluster } from '../../src/main/cluster/cluster.ts';
import { MemoryFileSystem } from '../../src/main/runtime/memory-file-system.ts';
import { Random } from '../../src/main/runtime/random.ts';
import { sleep, start } from '../../src/main/runtime/task.ts';
import { VirtualClock } from '../../src/main/runtime/virtual-clock.ts';
import { IN_MEMORY } from '../../src/main/storage/database.ts';
import { clusterCommandSchema, NODE_ACTIONS } from '../../src/shared/cluster/commands.ts';
import { clusterSpecSchema } from '../../src/shared/cluster/spec.ts';
import { UserError } from '../../src/shared/user-error.ts';

/** A cluster whose ports take a moment to open and close, as real ones do, and whose commands are not waited for. */
function overlapping({ racks = ['a', 'b', 'c'], combined = false, seed = 1 } = {}) {
  const clock = new VirtualClock();
  const openPorts = new Set<number>();
  const ports = {
    *listen(_host, port) {
      yield* sleep(clock, 3);
      if (openPorts.has(port)) throw new Error(`Port ${port} was opened twice.`);
      openPorts.add(port);
      return {
        port,
        *close() {
          yield* sleep(clock, 3);
          openPorts.delete(port);
        },
      };
    },
  };
  const files = new MemoryFileSystem(clock);
  const runtime = { clock, random: new Random(seed), files, ports, latencyMs: () => 1 };
  const spec = clusterSpecSchema.parse({ racks, combined });
  const cluster = clock.run(Cluster.open({ runtime, databasePath: IN_MEMORY, spec, emit() {} }));

  const waiting = new Set<object>();
  const refusals: string[] = [];
  const send = (command: object) => {
    waiting.add(command);
    start(
      cluster.run(clusterCommandSchema.parse(command)),
      () => waiting.delete(command),
      (error) => {
        if (!(error instanceof UserError)) throw error;
        refusals.push(error.message);
        waiting.delete(command);
      },
    );
  };
  const act = (action: string, nodeId: number) => send({ type: 'node.act', action, nodeId });
  const states = () => cluster.status().brokers.map(({ state }) => state);
  return { clock, cluster, openPorts, waiting, refusals, send, act, states };
}

function sendAtRandom({ clock, send, act }: ReturnType<typeof overlapping>, random: Random) {
  for (let step = 0; step < 25; step++) {
    const [nodeId, action] = [random.below(4), random.pick([...NODE_ACTIONS, 'start', 'start'])];
    random.pick([
      () => act(action, nodeId),
      () => act(action, nodeId),
      () => act(action, nodeId),
      () => act(action, 100),
      () => send({ type: 'rack.act', action, rack: 'a' }),
      () => send({ type: 'broker.add', rack: 'a' }),
      () => send({ type: 'broker.remove', nodeId }),
    ])();
    clock.advance(random.pick([0, 0, 0, 1, 2, 4, 20, 3_000]));
  }
}

describe.each([false, true])('commands in any order (combined: %s)', (combined) => {
  const seeds = Array.from({ length: Number(process.env.OVERLAP_SEEDS ?? 60) }, (_, seed) => seed);

  it('all return, and leave a cluster that can be started whole', () => {
    for (const seed of seeds) {
      const lab = overlapping({ combined, seed });
      sendAtRandom(lab, new Random(seed));
      lab.clock.advance(30_000);
      expect([...lab.waiting], `seed ${seed}`).toEqual([]);

      const { brokers } = lab.cluster.status();
      for (const id of [100, ...brokers.map((broker) => broker.id)]) lab.act('start', id);
      lab.clock.advance(30_000);
      expect([new Set(lab.states()), lab.openPorts.size], `seed ${seed}`).toEqual([
        new Set(['running']),
        brokers.length,
      ]);
    }
  });

  it('end with the cluster, which closes at once and leaves no port open', () => {
    for (const seed of seeds) {
      const lab = overlapping({ combined, seed });
      sendAtRandom(lab, new Random(seed));
      lab.clock.run(lab.cluster.close(), 500);
      lab.clock.advance(100);
      expect([[...lab.waiting], [...lab.openPorts]], `seed ${seed}`).toEqual([[], []]);
      lab.clock.advance(120_000);
    }
  });
});

it.each([
  [['stop', 'start'], 'running'],
  [['stop', 'start', 'stop'], 'stopped'],
  [['stop', 'start', 'kill'], 'killed'],
  [['kill', 'start', 'power-off'], 'powered-off'],
  [['stop', 'freeze'], 'frozen'],
])('leaves a broker that is told to %j in one breath %s', (actions, state) => {
  const lab = overlapping();
  for (const action of actions) lab.act(action, 1);
  lab.clock.advance(30_000);
  expect([lab.states()[1], lab.waiting.size, lab.refusals]).toEqual([state, 0, []]);
});

it('removes one broker at a time, so that the last one stays', () => {
  const lab = overlapping({ racks: ['a', 'b'] });
  lab.send({ type: 'broker.remove', nodeId: 0 });
  lab.send({ type: 'broker.remove', nodeId: 1 });
  lab.act('start', 0);
  lab.clock.advance(30_000);
  expect([lab.cluster.status().bootstrapServers, [...lab.openPorts], lab.refusals]).toEqual([
    '127.0.0.1:9093',
    [9093],
    ['Broker 0 is still being removed. Try again when it has gone.', 'Broker 0 has been removed.'],
  ]);
});
