import { beforeAll, expect, test } from 'vitest';
import { toPromise } from '../../../src/main/runtime/task.ts';
import { texts, valuesOf } from '../../client/bench.ts';
import { sharedKafka } from '../support/apache-kafka.ts';
import { javaTool } from './java-tools.ts';
import { liveBench } from './live-bench.ts';

const classic = (assignor: string) => ({
  'partition.assignment.strategy': `org.apache.kafka.clients.consumer.${assignor}Assignor`,
  'heartbeat.interval.ms': '200',
});

/** The first to join a classic group leads it, and so assigns for both. */
const CASES = [
  ['range', 'Java', classic('Range')],
  ['range', 'the built-in consumer', classic('Range')],
  ['sticky', 'Java', classic('Sticky')],
  ['sticky', 'the built-in consumer', classic('Sticky')],
  ['cooperative-sticky', 'Java', classic('CooperativeSticky')],
  ['cooperative-sticky', 'the built-in consumer', classic('CooperativeSticky')],
  ['the consumer protocol', 'Java', { 'group.protocol': 'consumer' }],
] as const;

beforeAll(() => sharedKafka().then(() => {}));

test.each(CASES)(
  'shares a group with a Java consumer under %s, when %s joins first',
  async (_, first, settings) => {
    const { bootstrapServers } = await sharedKafka();
    using bench = liveBench(bootstrapServers);
    const { name, admin } = bench;
    const partitions = await toPromise(bench.topic(4));
    const untilShares = (shares: number[]) =>
      toPromise(
        bench.eventually(function* () {
          const { state, members } = yield* admin.describeGroup(name);
          expect([state, ...members.map(({ assignment }) => assignment.length)]).toEqual([
            'Stable',
            ...shares,
          ]);
        }),
      );
    const write = async (values: string[]) => {
      for (const partition of partitions)
        await toPromise(bench.write([values[partition.partition]], partition));
    };
    const startJava = () =>
      javaTool([
        ...`console-consumer --bootstrap-server ${bootstrapServers} --topic ${name} --group ${name}`.split(
          ' ',
        ),
        ...['--from-beginning', '--max-messages', '2'],
        ...Object.entries(settings).flatMap((pair) => ['--command-property', pair.join('=')]),
      ]);

    let java = first === 'Java' ? startJava() : undefined;
    let member = java ? undefined : bench.member(settings);
    await untilShares([4]);
    java ??= startJava();
    member ??= bench.member(settings);
    await untilShares([2, 2]);

    await write(texts(0, 4));
    const readByJava = (await java).stdout.trim().split('\n');
    await untilShares([4]);
    await write(texts(4, 8));
    expect(readByJava).toHaveLength(2);
    await expect
      .poll(() => [...readByJava, ...valuesOf(member.records)].sort(), { timeout: 30_000 })
      .toEqual(texts(0, 8));
  },
);
