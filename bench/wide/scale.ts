import { setTimeout as sleep } from 'node:timers/promises';
import { Consumer } from '../../src/main/client/consumer/consumer.ts';
import { Connection } from '../../src/main/protocol/connection.ts';
import { Produce } from '../../src/main/protocol/messages/produce.ts';
import { buildBatch } from '../../src/main/protocol/records/builder.ts';
import { tcpDial } from '../../src/main/protocol/wire/tcp-dial.ts';
import { LiveClock } from '../../src/main/runtime/live-clock.ts';
import { Process } from '../../src/main/runtime/process.ts';
import { Random } from '../../src/main/runtime/random.ts';
import { all, start, toPromise } from '../../src/main/runtime/task.ts';
import { Probe } from '../../test/live/support/probe.ts';
import { writeToEach } from '../side-by-side/topics.ts';
import { cpuMs, residentMb } from '../usage.ts';
import { cluster, fill, timeMs, until, type Case } from './support.ts';

function clientProcess() {
  const clock = new LiveClock();
  const process = new Process(clock, 'bench');
  return Object.assign(process, { [Symbol.dispose]: () => (process.kill(), clock.stop()) });
}

export const SCALE: Case[] = [
  {
    title: 'brokers',
    sizes: [3, 12, 30],
    async run(brokers) {
      const startMs = performance.now();
      await using served = await cluster({ brokers, settings: { 'num.partitions': 2 * brokers } });
      const ready = performance.now() - startMs;
      await served.run({ type: 'topic.create', topic: 't' });
      const write = await timeMs(() => fill(served.bootstrap, 't', 200));
      return { ready, 'write 200 MB': write };
    },
  },
  {
    title: 'partitions',
    sizes: [200, 2000],
    async run(partitions) {
      await using served = await cluster();
      const create = await timeMs(async () => {
        await served.run({ type: 'topic.create', topic: 't', partitions });
        await writeToEach(served, 't', partitions);
      });

      const status = await timeMs(() => served.cli('status', '--json'));
      const handOver = await timeMs(() => served.run({ type: 'node.act', action: 'stop', nodeId: 0 }));
      await served.run({ type: 'node.act', action: 'start', nodeId: 0 });
      const [stop, reopen] = [await timeMs(() => served.stop()), await timeMs(() => served.start())];
      return { 'create and write to each': create, status, 'stop a broker': handOver, stop, reopen };
    },
  },
  {
    title: 'idle partitions',
    sizes: [200, 2000],
    async run(partitions) {
      await using served = await cluster();
      await served.run({ type: 'topic.create', topic: 't', partitions });
      await writeToEach(served, 't', partitions);
      // Until the indexes are saved, and the collector has given memory back.
      await sleep(40_000);
      const beforeMs = cpuMs(served.pid);
      await sleep(30_000);
      return {
        'share of a core': `${((cpuMs(served.pid) - beforeMs) / 300).toFixed(1)}%`,
        memory: `${Math.round(residentMb(served.pid))} MB`,
      };
    },
  },
  {
    title: 'connections',
    sizes: [100, 1000],
    async run(count) {
      await using served = await cluster();
      await served.run({ type: 'topic.create', topic: 't', replicas: [[0, 1, 2]] });
      await writeToEach(served, 't', 1);
      using process = clientProcess();
      const [dial, [address]] = [tcpDial(process), served.bootstrap.split(',')];
      function* write(index: number) {
        const connection = new Connection(process, dial, address, `client-${index}`);
        for (let sent = 0; sent < 50; sent++) {
          const records = [buildBatch([{ key: null, value: Buffer.alloc(100), timestampMs: Date.now() }])];
          const request = {
            transactionalId: null,
            acks: -1,
            timeoutMs: 30_000,
            topicData: [{ name: 't', partitionData: [{ index: 0, records }] }],
          };
          const { response } = yield* connection.call(Produce, request, { timeoutMs: 60_000 });
          if (response?.responses[0].partitionResponses[0].errorCode !== 0)
            throw new Error('A write failed.');
        }
      }
      return {
        '50 writes on each': await timeMs(() =>
          toPromise(all(Array.from({ length: count }, (_, index) => write(index)))),
        ),
      };
    },
  },
  {
    title: 'members of a group',
    sizes: [20, 200],
    async run(members) {
      await using served = await cluster({
        settings: {
          'group.consumer.heartbeat.interval.ms': 500,
          'group.consumer.min.heartbeat.interval.ms': 500,
        },
      });
      await served.run({ type: 'topic.create', topic: 't', partitions: members });
      const figures = {};
      for (const [protocol, more] of Object.entries({
        classic: { 'heartbeat.interval.ms': '500' },
        consumer: {},
      })) {
        using process = clientProcess();
        const settings = {
          'bootstrap.servers': served.bootstrap,
          'group.id': protocol,
          'group.protocol': protocol,
          ...more,
        };
        function* member() {
          const consumer = new Consumer(
            { process, dial: tcpDial(process), random: Random.unseeded() },
            settings,
          );
          consumer.subscribe(['t']);
          for (;;) yield* consumer.poll(1000);
        }
        const probe = new Probe(served.bootstrap);
        const beforeMs = cpuMs(served.pid);
        figures[`${protocol} protocol, until stable`] = await timeMs(async () => {
          for (let index = 0; index < members; index++) start(member());
          await until(() =>
            probe.group(protocol).then(
              (group) => group.state === 'Stable' && group.members === members,
              () => false,
            ),
          );
        });
        figures[`${protocol} protocol, broker CPU`] = cpuMs(served.pid) - beforeMs;
      }
      return figures;
    },
  },
];
