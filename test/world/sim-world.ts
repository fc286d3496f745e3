import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import { MemoryFileSystem } from '../../src/main/runtime/memory-file-system.ts';
import { Process } from '../../src/main/runtime/process.ts';
import { Random } from '../../src/main/runtime/random.ts';
import { VirtualClock } from '../../src/main/runtime/virtual-clock.ts';
import { World } from '../../src/main/world/world.ts';
import { STARTING_CONSUMER_SETTINGS } from '../../src/shared/actors/consumer.ts';
import { PARAMETERS, type Input, type Results, type WorldMethod } from '../../src/shared/api.ts';
import { clusterSpecSchema } from '../../src/shared/cluster/spec.ts';
import type { CommandInput } from '../../src/shared/commands.ts';
import { asText } from '../support/sim-cluster.ts';

/** A world on the simulated runtime, driven as the page drives it. The topic is `t` unless a test says otherwise. */
export class SimWorld {
  readonly clock = new VirtualClock();
  world: World;
  readonly files = new MemoryFileSystem(this.clock);
  readonly #random: Random;
  readonly #spec;
  readonly #folder: string | undefined;
  #process: Process;

  constructor({ racks = ['a', 'b', 'c'], settings = {}, seed = 1, saved = false } = {}) {
    this.#random = new Random(seed);
    this.#spec = clusterSpecSchema.parse({
      racks,
      settings: asText({ 'offsets.topic.num.partitions': 2, ...settings }),
    });
    const folder = (this.#folder = saved ? mkdtempSync(join(tmpdir(), 'brokerlab-')) : undefined);
    if (folder) onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
    this.#open();
  }

  get state() {
    return this.world.state();
  }

  /** The verdicts that have any records. */
  get verdicts() {
    return Object.fromEntries(Object.entries(this.state.ledger.verdicts).filter(([, count]) => count > 0));
  }

  get findings() {
    return this.call('listFindings', {});
  }

  call<M extends WorldMethod>(method: M, input: Input<M>): Results[M] {
    return this.clock.run(this.world.call(method, PARAMETERS[method].parse(input) as never));
  }

  run(command: CommandInput) {
    return this.call('run', command);
  }

  advance(durationMs: number) {
    this.clock.advance(durationMs);
  }

  /** Looks as often as the page would. */
  until(condition: () => unknown, limitMs = 300_000) {
    for (let waitedMs = 0; !condition(); waitedMs += 100) {
      if (waitedMs > limitMs) throw new Error(`Never held: ${condition}`);
      this.advance(100);
    }
  }

  act(action, ...nodeIds: number[]) {
    for (const nodeId of nodeIds) this.run({ type: 'node.act', action, nodeId });
  }

  /** One partition on the brokers given, the first of which leads. */
  createTopic(settings = {}, replicas = [0, 1, 2]) {
    this.run({ type: 'topic.create', topic: 't', settings: asText(settings) });
    this.run({ type: 'topic.reassign', topic: 't', partition: 0, replicas });
    this.until(() => String(this.partition().replicas) === String(replicas));
    this.run({ type: 'topic.elect', topic: 't', election: 'preferred' });
    this.advance(2000);
  }

  partition(topic = 't', partition = 0) {
    return this.state.cluster.topics.find(({ name }) => name === topic).partitions[partition];
  }

  saveProducer(settings = {}, more = {}) {
    this.run({
      type: 'producer.save',
      producer: { name: 'p', topic: 't', settings: asText(settings), ...more },
    });
  }

  send(...values: string[]) {
    return values.map((value) => this.run({ type: 'producer.send', name: 'p', record: { value } }));
  }

  /** Sends records numbered from 1, and waits for every outcome. */
  stream(count: number, more = {}) {
    this.run({
      type: 'producer.start',
      name: 'p',
      stream: { count, value: '{{n}}', recordsPerSecond: 1000, ...more },
    });
    this.until(() => this.producer.state === 'idle' && this.producer.pending === 0);
  }

  get producer() {
    return this.state.producers[0];
  }

  saveConsumer({ settings = {}, ...more }: Record<string, unknown> = {}) {
    const all = { ...STARTING_CONSUMER_SETTINGS, ...asText(settings as object) };
    this.run({
      type: 'consumer.save',
      consumer: { name: 'c', group: 'g', topics: ['t'], settings: all, ...more },
    });
  }

  consumer(name = 'c') {
    return this.state.consumers.find(({ spec }) => spec.name === name);
  }

  /** Oldest first. */
  sinkOffsets(group = 'g') {
    return this.call('listSinkRows', { group, limit: 1000 })
      .map(({ offset }) => offset)
      .reverse();
  }

  /** The offset and value of each record behind a finding. */
  recordsOf({ id }: { id: number }) {
    return this.call('listFindingRecords', { findingId: id }).map(({ offset, content }) => [
      offset,
      content?.value?.data,
    ]);
  }

  /** What a client that is no actor is made from. */
  client(name: string) {
    const process = new Process(this.clock, name);
    const environment = {
      process,
      dial: this.world.cluster.dialFrom(process),
      random: this.#random.fork(name),
    };
    return {
      environment,
      settings: { 'bootstrap.servers': this.state.cluster.bootstrapServers, 'client.id': name },
    };
  }

  /** The SQL changes the world's database while it is closed. */
  reopen(sql?: string) {
    this.clock.run(this.world.close());
    if (sql) new Sqlite(join(this.#folder, 'world.sqlite')).exec(sql).close();
    this.#open();
  }

  /** As after kill -9: nothing of the old world runs again, and only what it had written is left. */
  killAndReopen() {
    this.#process.kill();
    this.#open();
  }

  #open() {
    this.#process = new Process(this.clock, 'machine');
    const runtime = {
      clock: this.#process,
      random: this.#random.fork('world'),
      files: this.files,
      latencyMs: () => 1,
    };
    this.world = this.clock.run(World.open({ runtime, folder: this.#folder, spec: this.#spec }));
  }
}

/** From `start` up to, but not including, `end`. */
export const range = (start: number, end: number) =>
  Array.from({ length: end - start }, (_, index) => start + index);
