import { beforeAll, describe, expect, test } from 'vitest';
import { classpath, KAFKA_VERSION, LIGHT_JVM } from '../kafka/support/jars.ts';
import { courseLab, take, type Entry } from '../labs/challenger.ts';
import { pythonProgram } from './install.ts';

const COMMANDS: Record<string, string[]> = { kcat: ['sh'], Node: [process.execPath] };
const PASSED = { passed: true, exitCode: 0, halt: null, missed: [], findings: [] };
const FAILED = { passed: false, exitCode: 1, halt: null };

const STARTER_FAULTS = {
  'lose-nothing': { missed: [1, 2], findings: [{ verdict: 'lost', topic: 'orders', inferred: false }] },
  'repeat-nothing': { missed: [2], findings: [{ verdict: 'duplicated', topic: 'payments' }] },
  'copy-exactly-once': { missed: expect.arrayContaining([5]) },
};

beforeAll(async () => {
  const libraries = [`org.apache.kafka:kafka-clients:${KAFKA_VERSION}`, 'org.slf4j:slf4j-simple:1.7.36'];
  COMMANDS.Java = ['java', ...LIGHT_JVM, '-cp', await classpath(libraries)];
  COMMANDS.Python = (await pythonProgram('')).slice(0, -1);
}, 600_000);

describe.concurrent.for(Object.keys(STARTER_FAULTS))('%s', (name) => {
  const languages = Object.keys(courseLab(name).programs);

  test.for(languages)('the starter in %s fails', async (language, context) => {
    const result = await take(context, { name, language, command: COMMANDS[language], part: 'starter' });
    context.expect(result).toMatchObject({ ...FAILED, ...STARTER_FAULTS[name] });
  });

  test.for(languages)('the solution in %s passes', async (language, context) => {
    const result = await take(context, { name, language, command: COMMANDS[language], part: 'solution' });
    context.expect(result).toMatchObject(PASSED);
  });
});

const ONE_BATCH = '-X linger.ms=500';
const ONE_BY_ONE = '-X batch.num.messages=1';

/** Changes to a solution, and the goals that it then misses. */
const VARIANTS: [name: string, language: string, what: string, Entry['edits'], missed: number[]][] = [
  ['lose-nothing', 'kcat', 'a batch for each record', [['-P', `-P ${ONE_BY_ONE}`]], []],
  ['lose-nothing', 'kcat', 'acks=0', [['acks=all', 'acks=0']], [1, 2]],
  ['lose-nothing', 'kcat', 'no retries', [['-P', '-P -X retries=0']], [1]],
  ['lose-nothing', 'kcat', 'half of the records', [['100', '50']], [1]],
  ['lose-nothing', 'kcat', 'no records', [[/.*-P/, 'kcat -L']], [1]],
  ['repeat-nothing', 'kcat', 'a batch for each record', [['-P', `-P ${ONE_BY_ONE}`]], []],
  [
    'repeat-nothing',
    'kcat',
    'one batch and no idempotence',
    [['-X enable.idempotence=true', ONE_BATCH]],
    [2],
  ],
  [
    'repeat-nothing',
    'Java',
    'one batch and one retry',
    [
      [
        '"enable.idempotence", "true");',
        '"enable.idempotence", "false"); settings.put("retries", "1"); settings.put("linger.ms", "2000");',
      ],
    ],
    [3],
  ],
  ['copy-exactly-once', 'Python', 'read_uncommitted', [['read_committed', 'read_uncommitted']], [3]],
  ['copy-exactly-once', 'Python', 'auto commit', [['commit": False', 'commit": True']], [5]],
  ['copy-exactly-once', 'Python', 'no seek after an abort', [['consumer.seek(partition)', 'pass']], [1]],
];

test.concurrent.for(VARIANTS)('%s in %s, with %s', async ([name, language, , edits, missed], context) => {
  const command = COMMANDS[language];
  const result = await take(context, { name, language, command, part: 'solution', edits });
  context.expect(result).toMatchObject({ ...(missed.length > 0 ? FAILED : PASSED), missed });
});
