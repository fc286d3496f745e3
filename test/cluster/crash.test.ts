import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { Producer } from '../../src/main/client/producer/producer.ts';
import { Cluster } from '../../src/main/cluster/cluster.ts';
import { splitBatches } from '../../src/main/protocol/records/batch.ts';
import { readRecords } from '../../src/main/protocol/records/reader.ts';
import { MemoryFileSystem } from '../../src/main/runtime/memory-file-system.ts';
import { Process } from '../../src/main/runtime/process.ts';
import { Random } from '../../src/main/runtime/random.ts';
import { start } from '../../src/main/runtime/task.ts';
import { VirtualClock } from '../../src/main/runtime/virtual-clock.ts';
import { clusterCommandSchema } from '../../src/shared/cluster/commands.ts';
import { clusterSpecSchema } from '../../src/shared/cluster/spec.ts';
import { UserError } from '../../src/shared/user-error.ts';

/** The whole lab as one process, which can be killed between any two events and opened again. */
class Lab {
  readonly clock = new VirtualClock();
  readonly files = new MemoryFileSystem(this.clock);
  readonly acknowledged: string[] = [];
  readonly #folder = mkdtempSync(join(tmpdir(), 'brokerlab-'));
  readonly #random: Random;
  readonly #spec;
  #life = 0;
  #process: Process;
  cluster: Cluster;

  constructor(random: Random) {
    this.#random = random;
    const racks = ['a', 'b', 'c', 'a'].slice(0, 1 + random.below(4));
    this.#spec = clusterSpecSchema.parse({ racks, combined: random.pick([false, true]) });
    onTestFinished(() => rmSync(this.#folder, { recursive: true }));
    this.open();
  }

  open() {
    // A copy, since the dead life never closes its database.
    const [before, now] = [this.#life, ++this.#life].map((life) => join(this.#folder, String(life)));
    if (this.#life > 1) cpSync(before, now, { recursive: true });
    else mkdirSync(now);
    const clock = (this.#process = new Process(this.clock, 'lab'));
    const runtime = { clock, random: this.#random.fork('cluster'), files: this.files, latencyMs: () => 1 };
    const databasePath = join(now, 'cluster.sqlite');
    this.cluster = this.clock.run(
      Cluster.open({ runtime, databasePath, spec: this.#spec, emit() {} }),
      5_000,
    );
  }

  kill() {
    this.#process.kill();
  }

  /** Writes every 5 ms until the lab is killed. */
  keepWriting() {
    const process = new Process(this.#process, 'writer');
    const environment = {
      process,
      dial: this.cluster.dialFrom(process),
      random: this.#random.fork('writer'),
    };
    const producer = new Producer(environment, { 'bootstrap.servers': this.cluster.bootstrapServers });
    let sent = 0;
    const send = () => {
      const value = `${this.#life}/${sent++}`;
      producer.send({ topic: 't', value }, (_, error) => error ?? this.acknowledged.push(value));
    };
    process.every(() => 5, send);
  }

  begin(command: object) {
    start(this.cluster.run(clusterCommandSchema.parse(command)), undefined, (error) => {
      if (!(error instanceof UserError)) throw error;
    });
  }

  /** What a consumer could read. */
  committedValues() {
    const [{ leader, highWatermark }] = this.cluster.status().topics[0].partitions;
    const path = `broker-${leader}/t-0/${'0'.repeat(20)}.log`;
    const batches = splitBatches(this.files.readNow(path, 0, this.files.sizeOf(path)));
    return batches
      .flatMap((batch) => readRecords(batch).map(({ value }) => String(value)))
      .slice(0, highWatermark);
  }
}

const seeds = Array.from({ length: Number(process.env.CRASH_SEEDS ?? 12) }, (_, seed) => seed);

it.each(seeds)(
  'loses nothing acknowledged when the lab is killed in the middle of commands (seed %i)',
  (seed) => {
    const random = new Random(seed);
    const lab = new Lab(random);
    for (let life = 0; life < 4; life++) {
      lab.keepWriting();
      const count = lab.acknowledged.length;
      expect(lab.clock.advanceUntil(() => lab.acknowledged.length > count, 5_000)).toBe(true);
      for (let step = 0; step < 4; step++) {
        const nodeId = random.pick(lab.cluster.status().brokers).id;
        lab.begin(
          random.pick([
            ...['stop', 'kill', 'freeze', 'start'].map((action) => ({ type: 'node.act', action, nodeId })),
            { type: 'net.isolate', nodeId },
            { type: 'broker.add', rack: 'b' },
            { type: 'broker.remove', nodeId },
          ]),
        );
        lab.clock.advance(random.pick([0, 1, 3, 7, 15, 40, 300]));
      }
      if (random.below(3) === 0) start(lab.cluster.close());
      lab.clock.advance(random.below(6));
      lab.kill();
      lab.open();
      const committed = new Set(lab.committedValues());
      expect(lab.acknowledged.filter((value) => !committed.has(value))).toEqual([]);
    }
  },
);
