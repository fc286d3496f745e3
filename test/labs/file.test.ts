import { describe, expect, it } from 'vitest';
import { readHeading } from '../../src/main/labs/file/heading.ts';
import { readLab } from '../../src/main/labs/file/lab.ts';
import { tryLab } from '../../src/main/labs/trial.ts';
import { inSlices } from '../../src/main/workbench/labs/slices.ts';
import { complaintOf, DOCUMENTED, TOUR, tryText } from './support.ts';

/** The first action is on line 8. */
const doing = (...actions: string[]) =>
  `${TOUR}topics: { t: { replicas: [[0, 1, 2]] } }\nproducers: { p: }\nsteps:\n  - do:\n${actions.map((action) => `      - ${action}\n`).join('')}`;

describe('a mistake is reported with its line and cause', () => {
  it.each([
    ['', 'Line 1: The file must be a map of names to values.'],
    ['format: 2\nnovelty: 1', 'Line 1: This Brokerlab reads labs of format 1.'],
    ['format: 1\nkind: tour\n', 'Line 1: title is missing.'],
    [TOUR.replace('tour', 'quiz'), 'Line 2: kind must be one of tour, incident, challenge.'],
    [TOUR.replace('tour', 'incident'), 'Line 2: An incident needs goals and a solution.'],
    [`${TOUR}step: []`, 'Line 4: The file has no field "step".'],
    [`${TOUR}title: Again`, 'Line 4: title is given twice.'],
    [`${TOUR}steps:\n\t- say: a`, 'Line 5: This is not valid YAML: Tabs are not allowed'],
    [`${TOUR}intro：你好\norder: 1`, /^Line 4: .* not as "："/],
    [`${TOUR}intro:\u00A0a\norder: 1`, /^Line 4: .* non-breaking/],
    [`${TOUR}intro: {{ lost }} are lost`, /^Line 4: .* starts with \{\{ needs quotes/],
    [`${TOUR}intro: Note: this`, 'holds ": " needs quotes.'],
    [
      `${TOUR}intro: { en: Yes, it does }`,
      'Line 4: intro has no field "it does". Inside { }, text with a comma',
    ],
    [`${TOUR}intro: |\n  a {{ lost } b`, 'Line 4: The measure "lost" needs }} after it.'],
    [`${TOUR}intro: \uFFFD`, 'Line 4: This is not UTF-8 text.'],
    [
      `${TOUR}cluster:\n  settings:\n    num.partitions: 1\n    nope: 1`,
      'Line 7: Unknown broker config name: nope',
    ],
    [`${TOUR}topics:\n  t:\n    replicas: [0, 1]`, 'Line 6: Each item of replicas must be a list.'],
    [`${TOUR}topics:\n  a:\n  t: { replicas: [[7]] }`, /^Line 6: .*7/],
    [`${TOUR}topics: { t: }\nproducers:\n  p:\n    settings:\n      acks: 2`, 'Line 8: Invalid value 2 for'],
    [`${TOUR}producers:\n  p:`, 'Line 5: Name a topic.'],
    [
      `${TOUR}measures:\n  a: { is: b }\n  b: { is: a }`,
      'Line 5: a cannot use b, only the measures above it.',
    ],
    [`${TOUR}steps:\n  - check:\n      - lost == 0\n      - lots == 0`, 'Line 7: Nothing is named lots.'],
    [`${TOUR}steps:\n  - check: lost = 0`, 'Line 5: A measure cannot use =.'],
    [
      `${TOUR}steps:\n  - check: brokers.length == 2`,
      'Line 5: "brokers.length == 2" does not hold: brokers.length = 3.',
    ],
    [`${TOUR}steps:\n  - check: brokers.length`, 'It needs true or false, and has 3.'],
    [
      `${TOUR}steps:\n  - say: a {{ broker(0).rak }}`,
      'Line 5: "broker(0).rak" has no value. There is no field "rak" among id, rack',
    ],
    [
      `${TOUR}predict:\n  ask: a\n  options: [{ say: b }, { say: c }]`,
      'Line 4: Exactly one option must be right, and none is.',
    ],
    [`${TOUR}steps:\n  - check: lost == 0 and skipped == 0`, 'Line 5: A measure writes "and" as &&'],
    [doing('broker.kill: 1'), 'Line 8: In a lab, broker.kill is written "node.act: { action: kill,'],
    [doing('net.stal: 1'), 'Line 8: There is no action "net.stal". Choose from net.isolate, net.stall,'],
    [doing('net.heal', 'net.stall: one'), "Line 9: A node's id must be a whole number"],
    [doing('node.act: kill'), 'Line 8: node.act needs { action, nodeId }.'],
    [
      doing('node.act:\n          nodeId: 0\n          action: slay'),
      'Line 10: action must be one of stop, kill,',
    ],
    [doing('net.stall: 1\n        wait: 1s'), 'Line 8: net.stall and wait are two actions'],
    [doing('wait: 5'), 'Line 8: "5" needs a unit'],
    [doing('net.heal', 'net.stall: 7'), /^Line 9: net.stall failed. .*7/],
    [doing('topic.create: t\n        background: true', 'until: false'), 'Line 8: topic.create failed.'],
    [
      doing('until: lost > 0\n        within: 2s'),
      'Line 8: "lost > 0" did not come to hold in 2 s: lost = 0.',
    ],
  ])('%j', async (text, complaint) => {
    expect(await complaintOf(text)).toMatch(complaint);
  });
});

describe('a file as people save and type it', () => {
  it('runs the same with a byte-order mark and CRLF, and keeps its lines', async () => {
    const saved = `\uFEFF${DOCUMENTED.replaceAll('\n', '\r\n')}`;
    expect(await tryText(saved)).toEqual(await tryText(DOCUMENTED));
    expect(await complaintOf(saved.replace('topics:', 'topix:'))).toMatch('Line 5:');
  });

  it('has quoted numbers and booleans taken as such', () => {
    const { order, setup } = readLab(`${TOUR.replace('1', '"1"')}order: '2'\ncluster: { combined: 'True' }`);
    expect([order, setup.cluster.combined]).toEqual([2, true]);
  });

  it('has numbers and booleans taken as the text that was typed', async () => {
    const { setup } = readLab(
      `${TOUR}cluster: { racks: [0, 0, 02], settings: &s { log.retention.ms: 9223372036854775807, x: True } }\ntopics: { 1: { settings: *s } }`,
    );
    expect(setup.cluster.racks).toEqual(['0', '0', '02']);
    expect(setup.topics[1].settings).toEqual({ 'log.retention.ms': '9223372036854775807', x: 'True' });
    const sent = doing('producer.send: { name: p, record: { key: 0135, value: 1.50 } }');
    expect(
      await complaintOf(`${sent}    check: records('t').key + records('t').value[0] == '["0135"]1.50'`),
    ).toBe(undefined);
  });
});

describe('an action', () => {
  it('can aim at a measure, run in the background, fail, be left out and be remembered', async () => {
    const text = doing(
      "remember: { first: leader('t') }",
      'node.act: { action: stop, nodeId: =first }',
      'producer.send: { name: p, record: { value: =first } }\n        background: true\n        as: receipt',
      'remember: { early: receipt }',
      'until: receipt != null',
      'topic.delete: nope\n        mayFail: true\n        as: refusal',
      'topic.delete: t\n        if: first == 1',
      'until: false\n        within: 1s\n        mayFail: true',
      'terminal.run: kafka-topics.sh --bootstrap-server localhost:9093 --list',
    );
    const checks = [
      "first == 0 && leader('t') == 1 && events('leader-elected').at(-1).leader == 1",
      "early == null && receipt.offset == 0 && records('t').value == ['0']",
      "refusal.error.includes('nope') && terminal.output.trim() == 't'",
    ];
    expect(await complaintOf(`${text}    check: ${JSON.stringify(checks)}`)).toBe(undefined);
  });
});

describe('a lab past a limit is refused or stopped', () => {
  const laughs = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`);
  const stream = (more: string) => `producer.start: { name: p, stream: { ${more} } }`;

  it.each([
    ['size', `${TOUR}#${' '.repeat(200_000)}`, 'at most 200000 characters'],
    ['nesting', `${TOUR}a: ${'['.repeat(50)}${']'.repeat(50)}`, 'Line 4: A lab is nested at most 20 deep.'],
    ['deep nesting', `${TOUR}a: ${'['.repeat(90_000)}${']'.repeat(90_000)}`, /^Line 4: /],
    ['aliases', `${TOUR}a0: &a0 x\n${laughs.join('\n')}`, 'aliases'],
    ['a loop of aliases', `${TOUR}a: &a [*a]`, 'nested at most'],
    ['partitions', doing('topic.create: { topic: u, partitions: 5000 }'), 'at most 200 partitions'],
    ['a setting', `${TOUR}cluster: { settings: { num.partitions: 1000000 } }`, 'at most 200 partitions'],
    [
      'the terminal',
      doing('terminal.run: kafka-topics.sh --create --partitions 9999'),
      'at most 200 partitions',
    ],
    [
      'a shortened flag',
      doing('terminal.run: kafka-topics.sh --create --topic u --part"i"tion 9000'),
      'at most 200 partitions',
    ],
    [
      'a batch',
      doing('producer.save: { producer: { name: q, topic: t, settings: { batch.size: 2000000000 } } }'),
      'at most 16 MiB',
    ],
    ['rate', doing(stream('recordsPerSecond: 50000')), 'at most 10000 records a second'],
    [
      'time',
      `${doing('wait: 1h').replace('{ t: { replicas: [[0, 1, 2]] } }', '{ t: }')}cluster: { racks: [a] }`,
      'an hour',
    ],
    ['bytes', doing(stream("value: '{{pad:900000}}', recordsPerSecond: 20"), 'wait: 1m'), '256 MiB'],
    ['a measure', `${TOUR}intro: a {{ range(0, 9999).map(a => range(0, 9999)).length }}`, 'too many values'],
    [
      'many measures',
      `${TOUR}intro: ${'a {{ range(0, 9999).map(a => a).length }}'.repeat(200)}`,
      'too many values',
    ],
    [
      'doubling',
      doing('remember: { a: 1 }', ...Array(40).fill('remember: { a: "[a, a]" }')),
      'too many values',
    ],
  ])('%s', async (_, text, complaint) => {
    expect(await complaintOf(text)).toMatch(complaint);
  });

  it('real time, during which the thread is never kept for long', async () => {
    const lab = readLab(doing(stream('recordsPerSecond: 10000'), 'wait: 50m'));
    let turns = 0;
    const timer = setInterval(() => turns++, 1);
    await expect(inSlices(tryLab(lab, 1), { maxBusyMs: 200 })).rejects.toThrow('more than 0.2 seconds');
    clearInterval(timer);
    expect(turns).toBeGreaterThan(0);
  });
});

describe('the heading of a lab', () => {
  const HEADING = 'format: 1\nkind: tour\ntrack: racks\norder: 2\ntitle: 007\nsummary: Short\n';

  it.each([
    ['first', `${HEADING}steps: []`],
    ['last', `steps: []\n${HEADING}`],
    ['split', HEADING.replace('track', 'steps: []\ntrack')],
    ['saved on Windows', `\uFEFF${HEADING}steps: []`.replaceAll('\n', '\r\n')],
    ['JSON', '{"format":1,"kind":"tour","track":"racks","order":2,"title":"007","summary":"Short"}'],
  ])('is read where it is %s', (_, text) => {
    expect(readHeading(text)).toMatchObject({
      track: 'racks',
      order: 2,
      title: { en: '007' },
      summary: { zh: 'Short' },
    });
  });
});

it('a named measure has its own value on each cluster', async () => {
  const text = `${TOUR}standby: { cluster: { racks: [a] } }
measures: { size: { is: brokers.length } }
steps: [{ check: '[size, standby(size)] == [3, 1]' }]`;
  expect(await complaintOf(text)).toBeUndefined();
});
