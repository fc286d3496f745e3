import { expect, test } from 'vitest';
import { brokerError } from '../../src/main/client/errors.ts';
import { readLab } from '../../src/main/labs/file/lab.ts';
import { fileFailure } from '../../src/main/runtime/file-failure.ts';
import { DamageError } from '../../src/main/storage/log/failures.ts';
import { language } from '../../src/renderer/language.ts';
import { CHINESE_REFUSALS } from '../../src/renderer/refusals/table.ts';
import { wordRefusal } from '../../src/renderer/refusals/translate.ts';
import { clusterSpecSchema } from '../../src/shared/cluster/spec.ts';
import { failureOf } from '../../src/shared/outcome.ts';
import { resolveProducerSettings } from '../../src/shared/settings/producer.ts';
import { scanSource } from './refusal-templates.ts';

/** Which table a source file's refusals belong in. The first that fits counts. */
const TABLES = {
  'record-files': /record-files/,
  mirrors: /mirror/,
  labs: /labs/,
  terminal: /terminal|tools/,
  snapshots: /snapshot/,
  settings: /settings|configs/,
  producers: /producer|sandbox|actors\/name/,
  consumers: /consumer|group|sink/,
  topics: /records|operator|admin-commands|storage\/log/,
  client: /main\/client/,
  cluster: /cluster\/|traffic|runtime/,
  workbench: /./,
};

/** What the scan cannot see whole: the sandbox's words lie in its harness, and damage is named in two pieces. */
const ASSEMBLED = /^(a promise|a function|an array|an object)$| at byte \{\}\.$/;

const { refusals, texts } = scanSource();
language.value = 'zh';

const isOperation = (english: string) => /^(\w+ing|The) .*[^.]$/.test(english);

function refusalOf(work: () => unknown) {
  try {
    work();
  } catch (error) {
    return wordRefusal(failureOf(error).message);
  }
}

test('every refusal of the engine has its Chinese', () => {
  const missing = [...refusals]
    .filter(([english]) => !(english in CHINESE_REFUSALS))
    .filter(([english]) => !isOperation(english) || wordRefusal(english) === english)
    .map(([english, file]) => {
      const table = isOperation(english)
        ? 'operations'
        : Object.keys(TABLES).find((name) => TABLES[name].test(file));
      return `src/renderer/refusals/chinese/${table}.ts needs ${JSON.stringify(english)}: '…', for ${file}`;
    });
  expect(missing, 'In the Chinese, write {0} for the first {}, {1} for the second').toEqual([]);
});

test('no translation outlives its sentence', () => {
  const stale = Object.keys(CHINESE_REFUSALS).filter(
    (english) => !texts.has(english) && !ASSEMBLED.test(english),
  );
  expect(stale, 'Reword or remove these in src/renderer/refusals/chinese/').toEqual([]);
});

test('each sentence finds its own translation, with every hole in it', () => {
  for (const [english, chinese] of Object.entries(CHINESE_REFUSALS)) {
    let holes = 0;
    const worded = wordRefusal(english.replaceAll('{}', () => `<${holes++}>`));
    expect.soft(worded, english).toBe(chinese.replace(/\{\*?(\d)\}/g, '<$1>'));
    expect.soft(new Set(worded.match(/<\d>/g)).size, english).toBe(holes);
  }
});

test('a reason inside a refusal is translated too, and so is each of several refusals', () => {
  expect(refusalOf(() => resolveProducerSettings({ retries: '-4' }))).toBe(
    'retries 的值 -4 无效：不能小于 0。',
  );
  expect(refusalOf(() => clusterSpecSchema.parse({ racks: [''], port: -1 }))).toBe(
    '请填写机架名称。起始端口必须是 0 到 65503 之间的整数。',
  );
});

test('what was being done, what the code returned and why a file failed are in Chinese too', () => {
  const denied = Object.assign(new Error(), { code: 'EACCES', errno: -13 });
  const messages = [
    brokerError(41, 'Creating the topic t').message,
    'Listing the groups timed out after 5 ms. Fetch failed with NOT_CONTROLLER.',
    'The partitioner returned an object, but for t it must return 0.',
    'The partitioner returned 7, but for t it must return 0.',
    fileFailure(denied, 'write', 'a.zip').message,
    new DamageError('0.log', 0, 61).message,
  ];
  expect(messages.map(wordRefusal)).toEqual([
    '创建主题 t 失败，错误码为 NOT_CONTROLLER。',
    '列出消费者组在 5 毫秒后超时。Fetch 失败，错误码为 NOT_CONTROLLER。',
    '分区器返回了一个对象，但对于 t 它只能返回 0。',
    '分区器返回了 7，但对于 t 它只能返回 0。',
    '无法写入 a.zip：没有权限。',
    '0.log 的第 61 字节处有损坏的批次。',
  ]);
});

test('a mistake in a lab file is translated, with its advice', () => {
  const mistakeIn = (line: string) => refusalOf(() => readLab(`format: 1\nkind: tour\ntitle: T\n${line}`));
  expect(mistakeIn('steps: 5')).toBe('第 4 行：steps 必须是列表。');
  expect(mistakeIn('intro: Note: this')).toMatch(/^第 4 行：这不是有效的 YAML.*要加引号。$/);
});

test("users' own words, and sentences that the table lacks, stay as they are", () => {
  expect(wordRefusal('There is no producer named producer.')).toBe('没有名为 producer 的生产者。');
  expect(wordRefusal('There is a cluster named $& {0} already.')).toBe('已经有名为 $& {0} 的集群。');
  expect(wordRefusal('Not enough replicas. No answer came.')).toBe('Not enough replicas. 没有收到响应。');
});
