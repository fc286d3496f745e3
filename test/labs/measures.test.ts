import { describe, expect, it } from 'vitest';
import { Evaluation } from '../../src/main/labs/measures/evaluate.ts';
import { Fuel } from '../../src/main/labs/measures/fuel.ts';
import { Measure } from '../../src/main/labs/measures/measure.ts';
import { atOnce } from '../../src/main/labs/simulation.ts';
import { richText } from '../../src/main/labs/text/markdown.ts';
import { parseTemplate } from '../../src/main/labs/text/template.ts';
import { plainText } from '../../src/shared/labs/rich-text.ts';

const LOG = [
  { key: 'b', offset: 10, more: { n: 1 } },
  { key: 'a', offset: 9, more: null },
  { key: 'b', offset: 2, more: { n: 2 } },
];

function valueOf(source: string) {
  function* lookUp() {
    return LOG;
  }
  return atOnce(new Evaluation(Measure.parse(source), lookUp, new Fuel().refill(0)).value());
}

describe('a measure', () => {
  it.each([
    ['log.offset', [10, 9, 2]],
    ['log.offset.sorted() == [2, 9, 10]', true],
    ['log.sorted(r => r.key).offset', [9, 10, 2]],
    ["log.where({ key: 'b', more: { n: 2 } }).offset", [2]],
    ['log.more?.n', [1, null, 2]],
    ['log.find(r => r.offset > 10)?.key ?? -1', -1],
    ['log.unique(r => r.key).length + log.count((r, i) => i > 0)', 4],
    ['log.map(r => log.filter(s => s.offset < r.offset).length)', [2, 1, 0]],
    ['[log.offset.sum(), log.offset.min(), log.max(r => r.key)]', [21, 2, 'b']],
    ["1 == '1' || !(2 <= 2) ? 'loose' : 'n' + 7 % 4", 'n3'],
    ["'a,b'.split(',').at(-1).startsWith('b')", true],
  ])('%s is %j', (source, value) => {
    expect(valueOf(source)).toEqual(value);
  });

  it.each([
    ['log[0].constructor', 'no field "constructor" among key, offset, more'],
    ["log[0]['__proto__']", 'no field "__proto__"'],
    ['log[3]', 'no item 3'],
    ["'a'.repeat(9)", 'no method repeat'],
    ["log['map'](r => r)", 'cannot hold'],
    ['(f => f(f))(f => f(f))', 'cannot hold'],
    ['log.map(r => { while (true); })', 'cannot hold'],
    ['/(a+)+$/', 'cannot hold'],
    ["import('node:fs')", 'cannot hold'],
    ['1; 2', 'is followed by "; 2"'],
    ['log.filter(r => r.offset)', 'needs true or false'],
    ["log[0].offset > '9'", 'needs a number'],
    ['1 / 0', 'is not a number'],
  ])('%s is refused', (source, message) => {
    expect(() => valueOf(source)).toThrow(message);
  });
});

describe("a lab's text", () => {
  function parse(text: string, ...values: string[]) {
    const filled = { pieces: parseTemplate(text).pieces, values };
    return richText({ en: filled, zh: filled }).en;
  }

  it("is a tree, in which the run's values are never read as Markdown", () => {
    expect(parse('**{{ f({ a: { b: 1 }}) }}** `x={{ b }}`', '*a*', '`')).toEqual([
      {
        type: 'paragraph',
        children: [
          { type: 'strong', children: [{ type: 'value', text: '*a*' }] },
          { type: 'text', text: ' ' },
          { type: 'code', text: 'x=`' },
        ],
      },
    ]);
  });

  it('leaves HTML, images and links as the characters that they are', () => {
    const text = '<img src=x> ![a](b.png) [c](javascript:d) <http://e> &amp;';
    expect(parse(text)).toEqual([{ type: 'paragraph', children: [{ type: 'text', text }] }]);
  });

  it('stays shallow however it is nested', () => {
    for (const text of [`${'*a '.repeat(1600)}${'a* '.repeat(1600)}`, `${'> - '.repeat(2000)}a`])
      expect(JSON.stringify(parse(text)).match(/children|items/g).length).toBeLessThan(30);
  });

  it('has lists, quotes, code and tables, and wraps Chinese without a space', () => {
    const blocks = parse(
      '1. a\nb\n   - 中\n文\n\n> q\n\n```\n{{ v }}\n```\n\n| h | i |\n|-|-|\n| 1 | |',
      'x\ny',
    );
    expect(blocks.map(({ type }) => type)).toEqual(['list', 'quote', 'code', 'table']);
    expect(plainText(blocks)).toBe('a b\n中文\nq\nx\ny\nh | i\n1 | ');
  });
});
