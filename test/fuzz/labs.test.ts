import fc from 'fast-check';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readLab } from '../../src/main/labs/file/lab.ts';
import { Evaluation } from '../../src/main/labs/measures/evaluate.ts';
import { Fuel } from '../../src/main/labs/measures/fuel.ts';
import { Measure } from '../../src/main/labs/measures/measure.ts';
import { atOnce } from '../../src/main/labs/simulation.ts';
import { preloadTerminal } from '../../src/main/world/terminal/load.ts';
import { failureOf } from '../../src/shared/outcome.ts';
import { complaintOf, DOCUMENTED, repositoryText } from '../labs/support.ts';
import { SimWorld } from '../world/sim-world.ts';
import { edited, editsOf, fuzz, OUR_OWN_ERROR } from './support.ts';

const ODD = [
  '-1',
  '0',
  '1e99',
  '0.5',
  '9007199254740993',
  'null',
  'true',
  '__proto__',
  'constructor',
  '订单',
  '\0',
  "''",
];
const YAML = [
  ...ODD,
  ...'[]{}:,-&*!|>#"?\n\t=',
  '&a ',
  '*a',
  '<<: ',
  '!!binary ',
  '!!set ',
  '{{',
  '}}',
  '---',
  '.inf',
  '.nan',
  '[]',
  '{}',
];
const tokensOf = (text: string) => text.match(/[\w.-]+|\s+|[^]/g);
const textEdits = (words: string[]) => editsOf(fc.array(fc.constantFrom(...words), { maxLength: 2 }));

function refusalOf(work: () => unknown) {
  try {
    work();
    return '';
  } catch (error) {
    return failureOf(error).message;
  }
}

test('a damaged lab file is read, or refused with its mistake', () => {
  const names = readdirSync(new URL('../../resources/labs', import.meta.url));
  const holds = fc.property(fc.constantFrom(...names), textEdits(YAML), (name, edits) => {
    const text = edited(tokensOf(repositoryText(`resources/labs/${name}`)), edits).join('');
    expect(refusalOf(() => readLab(text))).not.toMatch(OUR_OWN_ERROR);
  });
  fc.assert(holds, fuzz(40));
});

test('a lab with an odd value runs, or is stopped with the reason', async () => {
  const values = [...DOCUMENTED.matchAll(/(?<=: )[\w.-]+|\d+/g)];
  const holds = fc.asyncProperty(
    fc.constantFrom(...values),
    fc.constantFrom(...ODD, '[]', '{}', '=lost'),
    async (value, odd) => {
      const text = DOCUMENTED.slice(0, value.index) + odd + DOCUMENTED.slice(value.index + value[0].length);
      expect((await complaintOf(text)) ?? '').not.toMatch(OUR_OWN_ERROR);
    },
  );
  await fc.assert(holds, fuzz(10));
});

test('any measure has a value, or is refused with its mistake', () => {
  const names =
    'map filter find count some every sum min max sorted unique where includes indexOf at slice flat join startsWith split trim length key toString constructor __proto__';
  const name = fc.constantFrom(...names.split(' '));
  const operator = fc.constantFrom(...'+ - * / % == != < >= && || ?? ** in'.split(' '));
  const { measure } = fc.letrec<{ measure: string }>((tie) => {
    const [inner, list] = [tie('measure'), fc.array(tie('measure'), { maxLength: 2 })];
    return {
      measure: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(...ODD, 'log', 'log.key', 'r', "'a,b'", '/a/', '1n', '`a`'),
        fc.tuple(inner, operator, inner).map((parts) => `(${parts.join(' ')})`),
        fc.tuple(inner, fc.constantFrom('.', '?.'), name).map(([of, dot, field]) => `(${of})${dot}${field}`),
        fc.tuple(inner, name, list).map(([of, method, values]) => `(${of}).${method}(${values})`),
        fc.tuple(inner, name, inner).map(([of, method, body]) => `(${of}).${method}(r => (${body}))`),
        fc.tuple(name, inner).map(([field, value]) => `({ ${field}: ${value} })`),
        fc.tuple(inner, inner).map(([of, index]) => `(${of})[${index}]`),
        list.map((values) => `[${values}]`),
      ),
    };
  });
  function* lookUp() {
    return [{ key: 'a' }, { key: null }];
  }
  const holds = fc.property(measure, (source) => {
    const work = () => atOnce(new Evaluation(Measure.parse(source), lookUp, new Fuel().refill(0)).value());
    expect(refusalOf(work)).not.toMatch(OUR_OWN_ERROR);
  });
  fc.assert(holds, fuzz(1000));
});

test('any terminal line runs, or fails with its mistake', async () => {
  await preloadTerminal();
  const lines = [
    'topics.sh --create --topic u --partitions 2 --replication-factor 1 --config retention.ms=5',
    'topics.sh --create --topic v --replica-assignment 0,0',
    'topics.sh --describe --topic t',
    'configs.sh --alter --entity-type topics --entity-name t --add-config cleanup.policy=[compact,delete]',
    'consumer-groups.sh --reset-offsets --group g --topic t:0 --to-datetime 2025-01-01T00:00:00.000 --execute',
    'consumer-groups.sh --reset-offsets --group g --topic t --by-duration PT1H --dry-run',
    'console-producer.sh --topic t --property parse.key=true --property key.separator=:',
    'console-consumer.sh --topic t --partition 0 --offset 0 --max-messages 1 --property print.key=true',
    'get-offsets.sh --topic-partitions t:0-1 --time -1',
    'leader-election.sh --election-type preferred --topic t --partition 0',
  ].map((line) => `echo a:b | kafka-${line} --bootstrap-server localhost:9092`);
  lines.push('kafka-dump-log.sh --files t-0/00000000000000000000.log --print-data-log');
  let sim: SimWorld;
  let count = 0;
  const holds = fc.property(
    fc.constantFrom(...lines),
    textEdits([...ODD, ...'\'"\\|;&$#=,:[]()*\n“—', ' ', '--']),
    (line, edits) => {
      if (count++ % 500 === 0) {
        sim = new SimWorld({ racks: ['a'] });
        sim.run({ type: 'topic.create', topic: 't' });
      }
      const refusal = refusalOf(() =>
        sim.run({ type: 'terminal.run', line: edited(tokensOf(line), edits).join('') }),
      );
      sim.advance(100);
      expect(refusal + sim.state.terminals[0]?.output).not.toMatch(OUR_OWN_ERROR);
      refusalOf(() => sim.run({ type: 'terminal.close' }));
    },
  );
  fc.assert(holds, fuzz(150));
});
