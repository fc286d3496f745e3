import { expect } from 'vitest';
import { failureOf, texts, valuesOf, type Behaviours, type Bench } from '../bench.ts';

const QUICK = { 'heartbeat.interval.ms': 200 };
export const PROTOCOLS = {
  range: QUICK,
  roundrobin: { ...QUICK, 'partition.assignment.strategy': 'roundrobin' },
  sticky: { ...QUICK, 'partition.assignment.strategy': 'sticky' },
  'cooperative-sticky': { ...QUICK, 'partition.assignment.strategy': 'cooperative-sticky' },
  'the consumer protocol': { 'group.protocol': 'consumer' },
};
const BOTH = { classic: PROTOCOLS.range, consumer: PROTOCOLS['the consumer protocol'] };

function untilHolding(bench: Bench, members, counts: number[]) {
  return bench.eventually(() =>
    expect(members.map((member) => member.error ?? member.held().length)).toEqual(counts),
  );
}

/** The same behaviour under each of several settings. */
function forEach(variants: object, rule: string, behaviour): Behaviours {
  return Object.fromEntries(
    Object.entries(variants).map(([name, settings]) => [
      `${rule} (${name})`,
      (bench) => behaviour(bench, settings, name),
    ]),
  );
}

export const GROUPS: Behaviours = {
  ...forEach(
    PROTOCOLS,
    'delivers each record once while members come and go',
    function* (bench, settings, name) {
      const partitions = yield* bench.topic(4);
      let count = 0;
      function* writeAndRead(members) {
        for (const partition of partitions) yield* bench.write([String(count++)], partition);
        yield* bench.eventually(() =>
          expect(valuesOf(members.flatMap(({ records }) => records)).sort()).toEqual(texts(0, count).sort()),
        );
      }
      const first = bench.member(settings);
      yield* writeAndRead([first]);
      const second = bench.member(settings);
      yield* untilHolding(bench, [first, second], [2, 2]);
      const isIncremental = /cooperative|consumer/.test(name);
      expect(bench.eventsOf(first.consumer, 'partitions-revoked')[0].partitions).toHaveLength(
        isIncremental ? 2 : 4,
      );
      yield* writeAndRead([first, second]);
      yield* first.close();
      yield* untilHolding(bench, [second], [4]);
      yield* writeAndRead([first, second]);
    },
  ),

  *'a sticky group moves only the partitions of the member that left'(bench) {
    yield* bench.topic(6);
    const members = [];
    for (const counts of [[6], [3, 3], [2, 2, 2]]) {
      members.push(bench.member({ ...PROTOCOLS.sticky, 'client.id': `c${3 - members.length}` }));
      yield* untilHolding(bench, members, counts);
    }
    const [leaving, ...staying] = members;
    const before = staying.map((member) => member.held());
    yield* leaving.close();
    yield* untilHolding(bench, staying, [3, 3]);
    expect(staying.map((member) => member.held())).toEqual(
      before.map((held) => expect.arrayContaining(held)),
    );
  },

  ...forEach(BOTH, 'takes over from a member that crashed', function* (bench, settings, name) {
    yield* bench.topic(2);
    const session = name === 'classic' ? { 'session.timeout.ms': 6_000 } : {};
    const members = [0, 1].map(() => bench.member({ ...settings, ...session }));
    yield* untilHolding(bench, members, [1, 1]);
    bench.crash(members[0].consumer);
    yield* untilHolding(bench, [members[1]], [2]);
  }),

  ...forEach(
    BOTH,
    'a member that stops polling loses its partitions, cannot commit, and rejoins',
    function* (bench, settings) {
      const partitions = yield* bench.topic();
      yield* bench.write(texts(0, 3));
      const consumer = bench.consumer({
        ...settings,
        'enable.auto.commit': false,
        'max.poll.interval.ms': 2_000,
      });
      const lost = [];
      consumer.subscribe([bench.name], {
        *onRevoked(gone) {
          lost.push(...gone);
        },
      });
      yield* bench.take(consumer, 3);
      yield* bench.eventually(() =>
        expect(bench.eventsOf(consumer, 'group-left')).toMatchObject([{ reason: 'poll-timeout' }]),
      );
      expect((yield* failureOf(consumer.commitSync())).code).toBe('COMMIT_FAILED');
      expect(valuesOf(yield* bench.take(consumer, 3))).toEqual(texts(0, 3));
      expect(lost).toEqual(partitions);
      expect(bench.eventsOf(consumer, 'partitions-lost')).toHaveLength(1);
    },
  ),

  ...forEach(
    BOTH,
    'the listener can commit on revocation and seek on assignment',
    function* (bench, settings) {
      const [partition] = yield* bench.topic();
      yield* bench.write(texts(0, 5));
      const member = bench.member({ ...settings, 'enable.auto.commit': false }, [bench.name], {
        *onAssigned(added) {
          if (added.length > 0) member.consumer.seek({ ...partition, offset: 2 });
        },
        onRevoked: () => member.consumer.commitSync(),
      });
      yield* bench.eventually(() => expect(valuesOf(member.records)).toEqual(texts(2, 5)));
      yield* member.close();
      expect(yield* bench.committed()).toEqual([5]);
    },
  ),

  ...forEach(BOTH, 'a pattern picks up new topics and new partitions', function* (bench, settings) {
    const { name } = bench;
    yield* bench.topic(1, {}, `${name}-a`);
    yield* bench.topic(1, {}, `${name}-ab`);
    const member = bench.member({ ...settings, 'metadata.max.age.ms': 300 }, (topic) =>
      new RegExp(`^${name}-.$`).test(topic),
    );
    yield* bench.eventually(() => expect(member.held()).toEqual([`${name}-a-0`]));
    yield* bench.topic(1, {}, `${name}-b`);
    yield* untilHolding(bench, [member], [2]);
    yield* bench.admin.createPartitions(`${name}-a`, 2);
    yield* bench.eventually(() =>
      expect(member.held()).toEqual([`${name}-a-0`, `${name}-a-1`, `${name}-b-0`]),
    );
  }),

  ...forEach(BOTH, 'a new subscription replaces the old one', function* (bench, settings) {
    const other = `${bench.name}-other`;
    yield* bench.topic();
    yield* bench.topic(1, {}, other);
    yield* bench.write(['first']);
    yield* bench.write(['second'], { topic: other });
    const consumer = bench.consumer(settings);
    consumer.subscribe([bench.name]);
    yield* bench.take(consumer, 1);
    consumer.subscribe([other]);
    expect(valuesOf(yield* bench.take(consumer, 1))).toEqual(['second']);
    expect(consumer.assignment()).toEqual([{ topic: other, partition: 0 }]);
  }),

  ...forEach(BOTH, 'a static member restarts without disturbing the others', function* (bench, settings) {
    yield* bench.topic(2);
    const startMember = (id) => bench.member({ ...settings, 'group.instance.id': id });
    const [restarting, bystander] = ['one', 'two'].map(startMember);
    yield* untilHolding(bench, [restarting, bystander], [1, 1]);
    const held = restarting.held();
    const disturbances = () => bench.eventsOf(bystander.consumer, 'partitions-assigned').length;
    const before = disturbances();
    yield* restarting.close();
    const restarted = startMember('one');
    yield* bench.eventually(() => expect(restarted.error ?? restarted.held()).toEqual(held));
    expect(disturbances()).toBe(before);
  }),

  ...forEach(BOTH, 'two live members cannot share an instance id', function* (bench, settings, name) {
    yield* bench.topic();
    const older = bench.member({ ...settings, 'group.instance.id': 'one' });
    yield* untilHolding(bench, [older], [1]);
    const newer = bench.member({ ...settings, 'group.instance.id': 'one' });
    const expected =
      name === 'classic' ? ['FENCED_INSTANCE_ID', undefined] : [undefined, 'UNRELEASED_INSTANCE_ID'];
    yield* bench.eventually(() => expect([older.error?.code, newer.error?.code]).toEqual(expected));
  }),

  *'a static member that restarts between two cooperative rounds strands a partition until the next rebalance'(
    bench,
  ) {
    yield* bench.topic(2);
    const startMember = (id: string, listener = {}) =>
      bench.member({ ...PROTOCOLS['cooperative-sticky'], 'group.instance.id': id }, [bench.name], listener);
    const crashing = startMember('one', {
      *onRevoked() {
        bench.crash(crashing.consumer);
      },
    });
    yield* untilHolding(bench, [crashing], [2]);
    const members = [startMember('two')];
    yield* bench.eventually(() => expect(bench.processOf(crashing.consumer).state).toBe('dead'));
    members.push(startMember('one'));
    yield* untilHolding(bench, members, [0, 1]);
    yield* bench.sleep(2_000);
    expect(members.flatMap((member) => member.held())).toHaveLength(1);
    members.push(startMember('three'));
    yield* bench.eventually(() => expect(members.flatMap((member) => member.held())).toHaveLength(2));
  },

  *'a consumer that assigns cannot commit to a group that has members'(bench) {
    const [partition] = yield* bench.topic();
    yield* untilHolding(bench, [bench.member()], [1]);
    const outsider = bench.consumer();
    outsider.assign([partition]);
    expect((yield* failureOf(outsider.commitSync([{ ...partition, offset: 1 }]))).code).toBe('COMMIT_FAILED');
  },

  *'poll throws when the group refuses the member'(bench) {
    yield* bench.topic();
    yield* untilHolding(bench, [bench.member(PROTOCOLS.roundrobin)], [1]);
    const misfit = bench.member(PROTOCOLS.sticky);
    yield* bench.eventually(() => expect(misfit.error?.code).toBe('INCONSISTENT_GROUP_PROTOCOL'));
  },
};
