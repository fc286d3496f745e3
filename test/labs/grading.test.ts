import { describe, expect, it } from 'vitest';
import { LabBench } from './bench.ts';
import { complaintOf, DOCUMENTED, tryText } from './support.ts';

/** Its goal forgets to ask that anything is stored, and its steps wait only for time. */
const CARELESS = `
format: 1
kind: incident
title: A retry
topics: { t: { replicas: [[0, 1, 2]] } }
producers: { p: { settings: { enable.idempotence: false } } }
choices:
  api: { say: Which request, options: { Produce: Produce, EndTxn: EndTxn } }
locked: [producers.*.settings.retries]
steps:
  - do:
      - request.drop: { api: =api, lose: response }
      - producer.start: { name: p, stream: { count: 4 } }
      - wait: 5s
goals: [{ say: Nothing twice, check: duplicated == 0 }]
solution:
  say: Idempotence
  change: { producers: { p: { settings: { enable.idempotence: null } } } }
`;

async function open(text: string) {
  const bench = new LabBench();
  await bench.openText(text);
  return bench;
}

describe('a fix', () => {
  it('passes if it cures, on every seed tried, and fails with the reason if not', async () => {
    const bench = await open(DOCUMENTED);
    const cure = { commit: 'after-work', sink: 'store-offset', workMs: 50 };
    expect((await bench.grade(({ consumers }) => Object.assign(consumers.billing, cure))).passed).toBe(true);
    expect(bench.lab.grade.seeds).toEqual([1, 2, 3, 4, 5]);
    expect(await bench.grade(({ consumers }) => (consumers.billing.commit = 'after-work'))).toEqual({
      passed: false,
      objections: expect.stringContaining('= [0,0,1,1,2,2,3,3,4,5,6,7,8,9]'),
    });
  });

  it('may name a group as it likes, where the lab leaves that open', async () => {
    const bench = await open(`${CARELESS}consumers: { c: }\nopen: [consumers.*.group]`);
    const { passed } = await bench.grade(({ producers, consumers }) => {
      producers.p.settings = {};
      consumers.c.group = 'mine';
    });
    expect(passed).toBe(true);
  });

  it('may move a consumer to the protocol of KIP-848, which refuses the starting session', async () => {
    const bench = await open(`${CARELESS}consumers: { c: }`);
    const { passed } = await bench.grade(({ producers, consumers }) => {
      producers.p.settings = {};
      consumers.c.settings['group.protocol'] = 'consumer';
    });
    expect([passed, bench.world.groups[0].type]).toEqual([true, 'consumer']);
  });

  it('with a mistake in its code is told the line within that code', async () => {
    const bench = await open(CARELESS);
    const grading = bench.grade(({ producers }) => (producers.p.partitioner = '\n\nlet 1;'));
    await expect(grading).rejects.toMatchObject({ cause: { line: 3 } });
  });

  it('that keeps a step from ending is told what was awaited', async () => {
    const bench = await open(DOCUMENTED);
    const { passed, objections } = await bench.grade(
      ({ consumers }) => (consumers.billing.settings['auto.offset.reset'] = 'latest'),
    );
    expect([passed, objections]).toEqual([
      false,
      expect.stringMatching(/^Step 2 did not end.*state = "running"/),
    ]);
    expect(bench.lab.grade.goals.at(-1).objection.plain.en).toBe(
      'Step 2 did not end. What the step waited for did not happen in 3 min. In this run: running. Wanted: crashed.',
    );
    await bench.toEnd();
    expect(bench.lab.steps.map(({ status }) => status)).toEqual(['done', 'halted', 'ahead']);
  });

  it('fails by sending nothing, or by dodging the fault, even where the goals would let it', async () => {
    const bench = await open(CARELESS);
    const silent = await bench.grade(({ producers }) => (producers.p.settings['max.request.size'] = 1));
    expect(silent).toEqual({ passed: false, objections: expect.stringContaining('p got through 0 records') });
    const dodging = await bench.grade(({ choices }) => (choices.api = 'EndTxn'));
    expect(dodging).toEqual({ passed: false, objections: 'A fault was set, and nothing ran into it.' });
  });

  it.each([
    [
      ({ producers }) => (producers.p.settings.retries = '0'),
      'not let a fix change producers.p.settings.retries.',
    ],
    [({ producers }) => (producers.p.topic = 'other'), 'not let a fix change producers.p.topic.'],
    [({ producers }) => delete producers.p, 'not let a fix change producers.p.'],
    [({ topics }) => (topics.t.replicas = [[1]]), 'not let a fix change topics.t.replicas.'],
    [({ choices }) => (choices.api = 'Fetch'), 'api must be one of Produce, EndTxn.'],
    [({ producers }) => (producers.p.settings.ack = '1'), /^Unknown producer config name: ack/],
    [({ producers }) => (producers.p.partitioner = 'function ('), /Unexpected/],
  ])('is refused, and changes nothing, if it is closed or mistaken (%#)', async (change, message) => {
    const bench = await open(CARELESS);
    await expect(bench.grade(change)).rejects.toThrow(message);
    expect(bench.lab.runs).toHaveLength(1);
  });
});

describe('a missed goal', () => {
  const MEASURES = `
measures:
  copies: { say: { en: Copies, zh: 份数 }, is: duplicated + 1 }
  early: { say: Early }
`;

  it.each([
    ['lost == 0 && copies <= 1', 'Copies: 2. Wanted: at most 1.', '份数：2。要求：至多 1。'],
    ['1 > duplicated', 'Duplicated: 1. Wanted: less than 1.', '重复：1。要求：小于 1。'],
    ['!early', 'Early: yes. Wanted: no.', 'Early：是。要求：否。'],
    [
      '[range(0, 5), [7, 8]].flat() == []',
      'In this run: 0–4, 7, 8. Wanted: none.',
      '本次运行：0–4、7、8。要求：无。',
    ],
    ['lost > 0 || skipped > 0', 'This run did not bring it about.', '本次运行没有做到。'],
    ["rows('nobody') == []", 'This run left nothing to measure it by.', '本次运行没有留下可供判断的结果。'],
  ])('%s tells the learner what was found and wanted, without the measure', async (check, en, zh) => {
    const text = CARELESS.replace('duplicated == 0', JSON.stringify(check))
      .replace('count: 4', 'count: 1')
      .replace('- wait: 5s', '- wait: 5s\n      - remember: { early: true }');
    const { original } = await tryText(text + MEASURES);
    expect(original.goals[0].objection.plain).toEqual({ en, zh });
  });
});

describe('an incident', () => {
  it.each([
    ['duplicated == 0', 'lost == 0', /^Line 15: The set-up meets every goal/],
    [
      'enable.idempotence: null',
      'linger.ms: 1',
      /^Line 18: The solution fails. "Nothing twice" is not met: dupl/,
    ],
    ['enable.idempotence: null', 'lingering: 1', /^Line 18: Unknown producer config name/],
    ['enable.idempotence: null', 'retries: 0', /^Line 18: This lab does not let a fix change/],
    ['  say: Idem', '  others: [{}]\n  say: Idem', /^Line 17: This fix fails/],
  ])('does not pass with %s turned into %s', async (from, to, complaint) => {
    expect(await complaintOf(CARELESS.replace(from, to))).toMatch(complaint);
  });
});

describe('progress', () => {
  it('keeps the first prediction and every attempt, and travels in its report', async () => {
    const bench = await open(DOCUMENTED.replace('The invoices', '<img src=x></script> The invoices'));
    await bench.call('answerQuestion', { id: 'predict', answer: 0 });
    await bench.toEnd();
    await bench.call('gradeFix');
    await bench.call('showHint');
    await bench.call('showSolution');
    await bench.call('restartLab', { setup: bench.lab.solution.setup });
    await bench.call('gradeFix');
    await bench.call('setLearner', { name: '<b>名' });
    await bench.reopen();
    await bench.call('openLab', { name: 'own-test' });
    await bench.call('answerQuestion', { id: 'predict', answer: 1 });
    await bench.toEnd();

    const progress = await bench.call('getLabProgress');
    expect(progress.labs['own-test']).toMatchObject({
      answers: { predict: { given: { en: 'It is sent after the restart.' }, isRight: false } },
      attempts: [{ passed: false }, { passed: true }],
      hintsSeen: 1,
      sawSolution: true,
      completedAtMs: expect.any(Number),
    });
    const text = await bench.call('exportLabProgress', { language: 'zh' });
    expect(text).toContain('已完成 1 个');
    expect(text).not.toMatch(/<img|<b>名/);

    const elsewhere = new LabBench();
    await elsewhere.call('importLabProgress', { text });
    expect(await elsewhere.call('importLabProgress', { text })).toEqual(progress);
    await expect(elsewhere.call('importLabProgress', { text: text.slice(0, -100) })).rejects.toThrow(
      'cut short',
    );
    await expect(elsewhere.call('importLabProgress', { text: '{}' })).rejects.toThrow(
      'not a progress report',
    );
  });
});
