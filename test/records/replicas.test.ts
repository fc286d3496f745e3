import { expect, test } from 'vitest';
import { heldLog } from '../../src/main/world/records/log-source.ts';
import { range, SimWorld } from '../world/sim-world.ts';
import { offsetsOf, T0, untidyWorld, write } from './support.ts';

const values = (...texts: string[]) => texts.map((value) => ({ value }));
const held = (sim: SimWorld, brokerId?: number) =>
  sim.call('browseRecords', { ...T0, brokerId }).records.map(({ value }) => value.data);
const divergences = (sim: SimWorld) => sim.call('describeReplicas', T0).map(({ divergesAt }) => divergesAt);

test('a dead leader shows what it alone held, until it returns and cuts that', () => {
  const sim = new SimWorld();
  sim.createTopic();
  write(sim, values('a', 'b'));
  for (const nodeId of [1, 2]) sim.run({ type: 'net.stall', nodeId });
  write(sim, values('lost 1', 'lost 2'), { acks: 1 });
  expect([held(sim), held(sim, 0)]).toEqual([
    ['a', 'b'],
    ['a', 'b', 'lost 1', 'lost 2'],
  ]);
  expect(divergences(sim)).toEqual([null, null, null]);

  sim.act('kill', 0);
  sim.run({ type: 'net.heal' });
  sim.until(() => sim.partition().leader === 1);
  sim.advance(1000);
  expect(divergences(sim)).toEqual([2, null, null]);
  write(sim, values('c'));
  expect(divergences(sim)).toEqual([2, null, null]);
  expect([held(sim), held(sim, 0)]).toEqual([
    ['a', 'b', 'c'],
    ['a', 'b', 'lost 1', 'lost 2'],
  ]);

  sim.act('start', 0);
  sim.until(() => sim.partition().isr.length === 3);
  expect([divergences(sim), held(sim, 0)]).toEqual([
    [null, null, null],
    ['a', 'b', 'c'],
  ]);
});

test('after a power cut only what was flushed can be read, and after a wipe nothing', () => {
  const sim = new SimWorld();
  sim.createTopic({ 'flush.messages': 3, 'index.interval.bytes': 1 });
  for (const value of 'abcde') write(sim, values(value));
  sim.advance(6000);
  sim.act('power-off', 0, 1, 2);
  expect(sim.call('describeReplicas', T0)[0]).toMatchObject({ flushedOffset: 3, logEndOffset: 5 });
  expect(held(sim, 0)).toEqual(['a', 'b', 'c']);
  expect(offsetsOf(sim.call('browseRecords', { ...T0, from: 'latest' }).records)).toEqual([0, 1, 2]);
  expect(sim.call('readRecord', { ...T0, offset: 4 })).toBeNull();
  expect(() => sim.call('walkToOffset', { ...T0, offset: 4 })).toThrow(/power cut/);
  expect(() => sim.call('listIndexEntries', { ...T0, segment: 0, index: 'offset' })).toThrow(/cut short/);
  sim.act('wipe', 0);
  expect(() => held(sim, 0)).toThrow('Broker 0 holds no replica of t-0.');
});

test('batches tile their segments, index entries name them, and a walk ends at the right one', () => {
  const sim = untidyWorld(4);
  const { segments } = sim.call('listSegments', T0);
  expect(segments.length).toBeGreaterThan(2);
  for (const segment of segments) {
    const batches = [];
    for (let offset = segment.startOffset; offset !== null;) {
      const page = sim.call('listBatches', { ...T0, offset, limit: 9 });
      batches.push(...page.batches);
      offset = page.nextOffset;
    }
    const ends = batches.map(({ position, sizeBytes }) => position + sizeBytes);
    expect([...batches.map(({ position }) => position), segment.sizeBytes]).toEqual([0, ...ends]);

    const entries = sim.call('listIndexEntries', {
      ...T0,
      segment: segment.startOffset,
      index: 'offset',
      limit: 1000,
    });
    expect(entries).toHaveLength(segment.offsetEntries);
    const indexable = batches.map(({ lastOffset, position }) => ({ offset: lastOffset, value: position }));
    expect(indexable).toEqual(expect.arrayContaining(entries));

    for (let offset = segment.startOffset; offset < segment.endOffset; offset += 13) {
      const walk = sim.call('walkToOffset', { ...T0, offset });
      expect(walk.segment).toEqual(segment);
      expect(walk.entry).toEqual(entries.findLast((entry) => entry.offset <= offset) ?? null);
      expect(walk.indexProbes.length).toBeLessThanOrEqual(Math.ceil(Math.log2(entries.length + 1)));
      expect(walk.scanned[0].position).toBe(walk.entry?.value ?? 0);
      expect(walk.scanned.at(-1).position).toBe(
        batches.find(({ lastOffset }) => lastOffset >= offset).position,
      );
    }
  }
  expect(() => sim.call('walkToOffset', { ...T0, offset: 1e6 })).toThrow(/holds offsets 0 to/);
});

test('a strip is told of each gap, marker and aborted record', () => {
  const sim = untidyWorld(5);
  const offsets = [...range(0, 50), ...range(1150, 1300)];
  const expected = offsets.flatMap((offset) => {
    const record = sim.call('readRecord', { ...T0, brokerId: 1, offset })?.record;
    const kind = !record ? 'gap' : record.marker ? 'marker' : record.fate;
    return ['gap', 'marker', 'aborted'].includes(kind) ? [{ brokerId: 1, offset, kind }] : [];
  });
  expect(new Set(expected.map(({ kind }) => kind)).size).toBe(3);
  expect(sim.call('listOddOffsets', { ...T0, offsets }).filter(({ brokerId }) => brokerId === 1)).toEqual(
    expected,
  );
});

test('a look that meets damage names the file, and leaves the replica in service', () => {
  const sim = new SimWorld();
  sim.createTopic();
  write(sim, values('a', 'b'));
  const before = sim.partition();
  const { local } = heldLog(sim.world.cluster, T0).log;
  const { disk } = local.context;
  disk.fileSystem.write(disk.locate(local.active.path), 65, [Buffer.of(0xff)]);
  expect(() => held(sim)).toThrow('broker-0/t-0/00000000000000000000.log has a corrupt batch at byte 0.');
  expect(held(sim, 1)).toEqual(['a', 'b']);
  sim.advance(30_000);
  expect(sim.partition()).toEqual(before);
});
