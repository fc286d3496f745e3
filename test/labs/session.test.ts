import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { plainText } from '../../src/shared/labs/rich-text.ts';
import { LabBench } from './bench.ts';
import { TOUR, tryText } from './support.ts';

async function open(name = 'acks-one') {
  const bench = new LabBench();
  await bench.call('openLab', { name });
  return bench;
}

const statuses = ({ lab }: LabBench) => lab.steps.map(({ status }) => status);

describe('an open lab', () => {
  it('is a scope of its own, paused before its first step, with nothing given away', async () => {
    const bench = await open();
    expect(bench.state).toMatchObject({
      scope: { kind: 'lab' },
      clock: { paused: true, canFastForward: true },
    });
    expect(statuses(bench)).toEqual(['next', 'ahead', 'ahead', 'ahead']);
    expect(bench.lab).toMatchObject({
      explain: null,
      solution: null,
      hints: [],
      prediction: { result: null },
    });
    expect(plainText(bench.lab.intro.zh)).toContain('在 3 个 Broker 上');
    await bench.call('closeLab');
    expect(bench.state).toMatchObject({ phase: 'empty', scopes: [] });
  });

  it('stops before each step, and comes to the same end however it was paced and looked at', async () => {
    const bench = await open();
    await bench.call('controlClock', { action: 'speed', speed: 16 });
    await bench.call('controlClock', { action: 'resume' });
    await bench.untilPaused();
    expect(statuses(bench)).toEqual(['done', 'next', 'ahead', 'ahead']);
    for (let count = 0; count < 5; count++) await bench.call('controlClock', { action: 'step' });
    expect(statuses(bench)).toEqual(['done', 'running', 'ahead', 'ahead']);
    expect((await bench.call('browseRecords', { topic: 'orders' })).records).toHaveLength(3);
    await bench.call('seekLab', { step: 2 });
    await bench.call('controlClock', { action: 'speed', speed: 16 });
    await bench.call('playLab');
    await bench.untilPaused();
    expect(plainText(bench.lab.steps[2].explain.en)).toContain('lacks 5 acknowledged orders');

    const straight = await open();
    await straight.toEnd();
    expect(bench.world).toEqual(straight.world);
  });

  it('scrubs back to the very state that it had, and lets the newest of many seeks win', async () => {
    const bench = await open();
    await bench.advance(2000);
    const earlier = bench.world;
    await bench.toEnd();
    expect(bench.world.ledger.verdicts.lost).toBe(5);
    await Promise.all([9000, 3000, earlier.nowMs].map((atMs) => bench.call('seekLab', { atMs })));
    expect(bench.world).toEqual(earlier);
    // One replay. The odd epochs are a standby's.
    expect(bench.lab).toMatchObject({ epoch: 2, isBusy: false, runs: [{ commands: [] }] });
  });

  it('settles a prediction once it has been watched, and takes no answer after that', async () => {
    const bench = await open('high-watermark');
    await bench.call('controlClock', { action: 'speed', speed: 16 });
    await bench.call('playLab');
    await bench.untilPaused();
    const { id } = bench.lab.steps[1].prediction;
    await bench.call('answerQuestion', { id, answer: 3 });
    expect(bench.lab.steps[1]).toMatchObject({ status: 'next', prediction: { given: 3, result: null } });
    await bench.call('seekLab', { step: 2 });
    expect(bench.lab.steps[1].prediction.result.answer).toBe(0);
    await expect(bench.call('answerQuestion', { id, answer: 0 })).rejects.toThrow('too late');
  });
});

it('a comparison shows a labelled measure whatever its name', async () => {
  const bench = new LabBench();
  await bench.openText(
    `${TOUR}measures: { new: { say: Brokers, is: brokers.length } }\nsteps: [{ do: [{ wait: 1s }] }]`,
  );
  const { measures } = await bench.call('compareRuns', { left: 1, right: 1 });
  expect(measures.at(-1)).toMatchObject({ say: { en: 'Brokers' }, left: { en: '3' } });
});

describe("a learner's command", () => {
  it('at an earlier moment makes a branch, which replays exactly and can be compared', async () => {
    const bench = await open();
    await bench.toEnd();
    await bench.call('seekLab', { atMs: bench.lab.steps[2].atMs - 300 });
    await bench.run({ type: 'net.heal' });
    await bench.toEnd();
    const healed = bench.world;
    expect(healed.ledger.verdicts.lost).toBe(0);
    // The text says that records were lost, which is no longer so.
    expect(bench.lab.steps.map(({ explain }) => explain !== null)).toEqual([true, false, false, false]);

    await bench.call('seekLab', { step: 0 });
    await bench.toEnd();
    expect(bench.world).toEqual(healed);
    expect(bench.lab.runs.map(({ commands }) => commands.length)).toEqual([0, 1]);
    const { measures, left, right } = await bench.call('compareRuns', { left: 1, right: bench.lab.runId });
    expect(measures.at(-1)).toMatchObject({
      say: { en: 'Orders shipped' },
      left: { en: '3' },
      right: { en: '8' },
    });
    expect([left.findings.length, right.findings.length]).toEqual([1, 0]);
    expect(left.timeline.some(({ text }) => text.en.includes('was killed'))).toBe(true);
  });

  it('keeps its exact place among steps of the clock, also after a snapshot', async () => {
    const bench = await open();
    await bench.call('seekLab', { atMs: bench.lab.steps[1].atMs + 300 });
    const file = { path: join(bench.dataDir, 'moment.zip') };
    await bench.call('exportSnapshot', { file });
    const { topics } = (await bench.call('previewSnapshot', { file })).summary;
    expect(topics.at(-1).partitions[0].logEnds.map(({ offset }) => offset)).toEqual([5, 3, 3]);
    const sendings = [];
    for (let count = 0; count < 20; count++) {
      await bench.call('controlClock', { action: 'step' });
      sendings.push(bench.run({ type: 'producer.send', name: 'checkout', record: { value: 'mine' } }));
    }
    await bench.advance(60_000);
    await Promise.all(sendings);
    const first = bench.world;
    await bench.call('viewRun', { runId: bench.lab.runId });
    await bench.call('seekLab', { atMs: first.nowMs });
    expect(bench.world).toEqual(first);
  });

  it('before a step holds the step back while it takes its time, and is offered as the fix', async () => {
    const bench = await open();
    await bench.run({ type: 'topic.configure', topic: 'orders', settings: { 'flush.messages': '1' } });
    await bench.run({ type: 'producer.save', producer: { name: 'checkout', topic: 'orders' } });
    await bench.run({ type: 'topic.create', topic: 'other' });
    expect(bench.state.clock.nowMs).toBeGreaterThan(bench.lab.startMs);
    expect(statuses(bench)[0]).toBe('next');
    expect((await bench.call('compareRuns', { left: 1, right: 2 })).right.findings).toEqual([]);
    await bench.call('restartLab', { setup: bench.lab.fix.edited });
    expect(bench.lab.runs.at(-1).changes.map(({ path }) => path.at(-1))).toEqual(['flush.messages', 'acks']);
    expect((await bench.call('gradeFix')).passed).toBe(true);
  });

  it('is answered when enough time has passed, or told that its run was left', async () => {
    const bench = await open();
    const send = () => bench.run({ type: 'producer.send', name: 'checkout', record: { value: 'mine' } });
    const [receipt] = await Promise.all([send(), bench.advance(500)]);
    expect(receipt).toMatchObject({ topic: 'orders', offset: 0 });
    await Promise.all([expect(send()).rejects.toThrow('left this run'), bench.call('seekLab', { step: 0 })]);
    await expect(bench.run({ type: 'net.stall', nodeId: 9 })).rejects.toThrow('9');
  });
});

describe('free play', () => {
  it('saves as a lab that tells the same story on any seed', async () => {
    const bench = new LabBench();
    await bench.call('openFreePlay', {});
    await bench.run({ type: 'topic.create', topic: 't' });
    await bench.run({ type: 'producer.save', producer: { name: 'p', topic: 't', settings: { acks: '1' } } });
    await expect(bench.run({ type: 'consumer.start', name: 'nobody' })).rejects.toThrow();
    await bench.advance(2000);
    const [leader, ...followers] = bench.world.cluster.topics[0].partitions[0].replicas;
    for (const nodeId of followers) await bench.run({ type: 'net.stall', nodeId });
    await bench.run({ type: 'producer.start', name: 'p', stream: { count: 4, key: '=0135' } });
    await bench.advance(2000);
    await bench.run({ type: 'node.act', action: 'kill', nodeId: leader });
    await bench.run({ type: 'net.heal' });
    await bench.advance(15_000);
    expect(bench.world.ledger.verdicts.lost).toBe(4);

    const text = await bench.call('recordLab', { title: 'Mine: a test' });
    expect(text).toContain(`- net.stall: ${followers[0]}\n`);
    for (const seed of [1, 2, 3]) {
      const { problems, original } = await tryText(text, seed);
      expect([problems, original.verdicts.lost]).toEqual([[], 4]);
    }
  });

  it('refuses a bad setting without a line, and ends with its hour', async () => {
    const bench = new LabBench();
    await expect(bench.call('openFreePlay', { settings: { nope: '1' } })).rejects.toThrow(/^Unknown broker/);
    await bench.call('openFreePlay', { racks: ['a'] });
    await bench.advance(1e9);
    expect(bench.lab.halt.message).toContain('an hour');
    await expect(bench.run({ type: 'net.heal' })).rejects.toThrow('This run is over.');
    await bench.call('seekLab', { atMs: 5000 });
    await bench.run({ type: 'net.heal' });
  });
});

describe("a lab from somebody's file", () => {
  it('is kept in the list across a restart, beside another of the same file name', async () => {
    const bench = new LabBench();
    const add = (text: string) => bench.call('importLab', { fileName: '../Acks One.YAML', text });
    const names = [
      await add(TOUR),
      await add(`${TOUR}order: 2`),
      await add(TOUR.replace('A test', 'Another')),
    ];
    expect(names.map(({ name }) => name)).toEqual(['own-acks-one', 'own-acks-one', 'own-acks-one-2']);
    await bench.reopen();
    await bench.call('removeLab', { name: 'own-acks-one-2' });
    await expect(bench.call('removeLab', { name: 'acks-one' })).rejects.toThrow('no imported lab');
    expect((await bench.call('listLabs')).filter(({ isImported }) => isImported)).toMatchObject([
      { order: 2 },
    ]);
  });

  it('is found by its words, as the course is', async () => {
    const bench = new LabBench();
    await bench.openText(`${TOUR}intro: A Quokka 在这里`);
    expect(await bench.call('searchLabs', { query: ' quokka 这里' })).toEqual(['own-test']);
    expect(await bench.call('searchLabs', { query: 'quokka acks' })).toEqual([]);
    expect(await bench.call('searchLabs', { query: 'ACKS=1' })).toContain('acks-one');
  });

  it('is refused, with the line, if its run does not bear it out', async () => {
    const text = `${TOUR}steps:\n  - check: lost == 1\n`;
    await expect(new LabBench().openText(text)).rejects.toMatchObject({ cause: { line: 5 } });
  });
});
