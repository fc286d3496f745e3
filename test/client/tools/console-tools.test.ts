import { describe, expect, test } from 'vitest';
import { texts, valuesOf } from '../bench.ts';
import { simulateTools } from './sim-terminal.ts';

function withTopic() {
  const lab = simulateTools();
  lab.sim.createTopic('t');
  return { ...lab, stored: () => lab.sim.run(lab.bench.read()) };
}

describe('console-producer', () => {
  const byteByByte = (text: string) => [...Buffer.from(text)].map((byte) => Buffer.of(byte));

  test.each([
    ['clean', ['订单\n\n b \n']],
    ['no final line break', ['订单\n\n b ']],
    ['CRLF and a byte-order mark', ['\uFEFF订单\r\n\r\n b \r\n']],
    ['CR alone', ['订单\r\r b \r']],
    ['one byte at a time', byteByByte('\uFEFF订单\r\n\r\n b \r\n')],
  ])('reads the same records from %s', (_, input) => {
    const { run, stored } = withTopic();
    expect(run('console-producer --topic t', { input }).error).toBeUndefined();
    expect(valuesOf(stored())).toEqual(['订单', '', ' b ']);
  });

  test.each([
    ['UTF-16', Buffer.from('\uFEFFa\n', 'utf16le')],
    ['GBK', Buffer.from('b6a9b5a50a', 'hex')],
  ])('refuses %s rather than garble it', (_, bytes) => {
    const { run, stored } = withTopic();
    expect(run('console-producer --topic t', { input: [bytes] }).error).toBe(
      'The input is not UTF-8 text. Save it as UTF-8. Records written: 0.',
    );
    expect(stored()).toEqual([]);
  });

  test('sends what came before a bad line, and nothing after it', () => {
    const { run, stored } = withTopic();
    const { error } = run('console-producer --topic t --property parse.key=true --property key.separator==', {
      input: ['k=v=w\nbad\nk=later\n'],
    });
    expect(error).toBe('No key separator ("=") found on line number 2. Records written: 1.');
    expect(stored()).toMatchObject([{ key: Buffer.from('k'), value: Buffer.from('v=w') }]);
  });

  test('passes over blank lines where each record needs a key', () => {
    const { run, stored } = withTopic();
    expect(
      run('console-producer --topic t --property parse.key=true', { input: ['a\t1\n  \n\t\n\n\n'] }).error,
    ).toBeUndefined();
    expect(valuesOf(stored())).toEqual(['1', '']);
  });

  test('fails when a record is not acknowledged', () => {
    const { sim, run } = withTopic();
    sim.act('stop', 1, 2);
    expect(run('console-producer --topic t --message-send-max-retries 1', { input: ['a\n'] }).error).toMatch(
      /^Line 1 was not acknowledged/,
    );
  });

  test('refuses an endless line without reading it all', () => {
    const input = Array(1_000).fill('x'.repeat(100));
    expect(
      withTopic().run('console-producer --topic t --command-property max.request.size=500', { input }).error,
    ).toContain('longer than max.request.size');
  });

  test('warns of a property that it does not know', () => {
    expect(withTopic().run('console-producer --topic t --producer-property ack=0').warnings).toContain(
      'ack is not known',
    );
  });
});

describe('console-consumer', () => {
  test('commits only what it printed, so that the next run goes on from there', () => {
    const { sim, bench, run } = withTopic();
    sim.run(bench.write(texts(0, 5)));
    const line = 'console-consumer --topic t --group g --from-beginning';
    expect(run(`${line} --max-messages 2`)).toMatchObject({
      out: '0\n1\n',
      warnings: 'Processed a total of 2 messages\n',
    });
    expect(run(`${line} --timeout-ms 5000`)).toMatchObject({ out: '2\n3\n4\n', error: undefined });
  });

  test('stops at a record that cannot be deserialized, or skips it when told to', () => {
    const { sim, bench, run } = withTopic();
    const producer = bench.producer();
    for (const value of [Buffer.from('000000000000002a', 'hex'), 'text', null])
      producer.send({ topic: 't', value });
    sim.run(producer.close());
    const line =
      'console-consumer --include t --group g --from-beginning --timeout-ms 5000 --value-deserializer org.apache.kafka.common.serialization.LongDeserializer';
    expect(run(line)).toMatchObject({
      out: '42\n',
      error: expect.stringContaining('Offset 1 of t-0 cannot be shown'),
    });
    expect(run(`${line} --skip-message-on-error`)).toMatchObject({ out: 'null\n', error: undefined });
  });

  test.each([
    ['--topic t --offset 3', 'Missing required argument --partition.'],
    ['--topic t --partition 0 --group g', '--partition and --group cannot be used together.'],
    ['--topic t --partition 0 --offset first', '"first" is not an offset'],
    ['--topic t --partition 1', 'The topic t has no partition 1.'],
    ['--topic t --group a --consumer-property group.id=b', 'The flags ask for group.id=a'],
  ])('refuses %s', (flags, message) => {
    expect(withTopic().run(`console-consumer ${flags}`).error).toContain(message);
  });
});
