import { createWriteStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import { expect, onTestFinished } from 'vitest';
import yauzl from 'yauzl';
import yazl from 'yazl';
import { valueOf } from '../../src/main/cli/failure.ts';
import { manifestOf } from '../../src/main/snapshot/manifest.ts';
import { Workbench } from '../../src/main/workbench/workbench.ts';
import { PATIENTLY, scratch } from '../hosts/support.ts';

const QUICK = {
  'broker.session.timeout.ms': '1500',
  'broker.heartbeat.interval.ms': '100',
  'offsets.topic.num.partitions': '2',
  'transaction.state.log.num.partitions': '2',
};

/** A real workbench. Calls are about the cluster that was created or imported last, unless they name a scope. */
export class Bench {
  readonly workbench: Workbench;
  readonly dataDir: string;

  constructor(dataDir = scratch()) {
    this.dataDir = dataDir;
    this.workbench = new Workbench(dataDir);
    onTestFinished(() => this.workbench.close().catch(() => {}));
  }

  /** With the topic `t` of one partition on brokers 0, 1 and 2, and the producer `p`. */
  static async withCluster({ settings = {}, producer = {}, ...spec } = {}) {
    const bench = new Bench();
    await bench.call('createCluster', {
      racks: ['a', 'b', 'c'],
      port: 0,
      settings: { ...QUICK, ...settings },
      ...spec,
    });
    await bench.run(
      { type: 'topic.create', topic: 't', replicas: [[0, 1, 2]] },
      { type: 'producer.save', producer: { name: 'p', topic: 't', ...producer } },
    );
    return bench;
  }

  async call(method, input = {}, scope = undefined) {
    return valueOf(await this.workbench.call(method, input, scope));
  }

  async run(...commands) {
    for (const command of commands) await this.call('run', command);
  }

  act(action, nodeId) {
    return this.run({ type: 'node.act', action, nodeId });
  }

  send(...values) {
    return this.run(...values.map((value) => ({ type: 'producer.send', name: 'p', record: { value } })));
  }

  state(scope = undefined) {
    return this.call('getState', {}, scope);
  }

  async partition(scope = undefined) {
    return (await this.state(scope)).cluster.topics.find(({ name }) => name === 't').partitions[0];
  }

  async values(scope = undefined) {
    const { records } = await this.call('browseRecords', { topic: 't', partition: 0, limit: 1000 }, scope);
    return records.map(({ value }) => value.data);
  }

  async export() {
    const path = join(scratch(), 'a snapshot 快照.zip');
    await this.call('exportSnapshot', { file: { path } });
    return path;
  }

  import(path: string) {
    return this.call('importSnapshot', { file: { path } });
  }
}

export const soon = (read: () => unknown) => expect.poll(read, PATIENTLY);

/** All of a cluster's status but its addresses, and the byte counts that start again with each process. */
export async function likeness(bench: Bench, scope = undefined) {
  const { cluster, groups, sinks, ledger } = await bench.state(scope);
  return {
    ...cluster,
    bootstrapServers: undefined,
    brokers: cluster.brokers.map(({ id, rack, state, fenced }) => ({ id, rack, state, fenced })),
    faults: cluster.faults.map(({ id: _id, ...fault }) => fault),
    offsets: groups.map(({ groupId, offsets }) => [groupId, offsets]),
    sinks,
    verdicts: ledger.verdicts,
  };
}

export const ends = async (bench: Bench) => (await bench.partition()).logs.map((log) => log.logEndOffset);
export const isSettled = async (bench: Bench) =>
  (await bench.state()).cluster.topics.every(({ partitions }) =>
    partitions.every(({ logs, isr }) =>
      logs.every((log) => !isr.includes(log.brokerId) || log.highWatermark === log.logEndOffset),
    ),
  );

export async function unzip(path: string) {
  const zip = await yauzl.fromBufferPromise(readFileSync(path));
  const files = new Map<string, Buffer>();
  for await (const entry of zip.eachEntry())
    files.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)));
  return files;
}

export async function zipUp(files: Iterable<[string, Buffer]>) {
  const path = join(scratch(), 'changed.zip');
  const zip = new yazl.ZipFile();
  for (const [name, bytes] of files) zip.addBuffer(bytes, name);
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(path));
  return path;
}

/** Gives changed files a manifest that agrees with them, as one who meant harm would. */
export function resealed(files: Map<string, Buffer>) {
  const { summary } = JSON.parse(String(files.get('manifest.json')));
  const listed = [...files]
    .filter(([path]) => path !== 'manifest.json')
    .map(([path, bytes]) => ({ path, sizeBytes: bytes.length, crc32: crc32(bytes) }));
  return new Map(files).set('manifest.json', manifestOf({ summary, files: listed }));
}
