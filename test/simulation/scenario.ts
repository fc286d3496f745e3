import type { Random } from '../../src/main/runtime/random.ts';

export const EVENTS = 'events';
/** What the exactly-once copier writes. */
export const COPIES = 'copies';

export type Scenario = ReturnType<typeof drawScenario>;
export type ProducerPlan = Scenario['producers'][number];
export type GroupPlan = Scenario['groups'][number];

/** Kafka's timers, shortened alike, so that a few virtual seconds hold many failovers. */
const BROKER_TIMERS = {
  'broker.heartbeat.interval.ms': 400,
  'broker.session.timeout.ms': 1_500,
  'controller.quorum.fetch.timeout.ms': 500,
  'replica.lag.time.max.ms': 2_000,
  'replica.socket.timeout.ms': 3_000,
  'replica.fetch.backoff.ms': 300,
  'replica.high.watermark.checkpoint.interval.ms': 2_000,
  'leader.imbalance.check.interval.seconds': 7,
  'group.min.session.timeout.ms': 1_000,
  'group.consumer.min.session.timeout.ms': 1_000,
  'group.consumer.session.timeout.ms': 3_000,
  'group.consumer.min.heartbeat.interval.ms': 100,
  'group.consumer.heartbeat.interval.ms': 700,
  'transaction.abort.timed.out.transaction.cleanup.interval.ms': 1_000,
  'log.initial.task.delay.ms': 1_000,
  'log.cleaner.backoff.ms': 3_000,
};

export const CLIENT_TIMERS = {
  'request.timeout.ms': 2_000,
  'metadata.max.age.ms': 5_000,
  'socket.connection.setup.timeout.ms': 1_000,
};

/** Everything about a run that is settled before it starts. A safe one must lose nothing. */
export function drawScenario(random: Random) {
  const pick = <T>(...choices: T[]) => random.pick(choices);
  const some = <T>(most: number, draw: (index: number) => T) =>
    Array.from({ length: 1 + random.below(most) }, (_, index) => draw(index));
  const safe = random.below(5) < 3;
  const brokers = safe ? pick(3, 3, 4, 5) : pick(1, 2, 3, 3, 4);
  const flushesEachWrite = random.below(5) === 0;

  return {
    safe,
    flushesEachWrite,
    racks: Array.from({ length: brokers }, (_, id) => 'abc'[id % pick(2, 3)]),
    combined: random.below(4) === 0,
    /** The metadata is in a real file, so the run can end by quitting the lab and opening it again. */
    reopens: random.below(8) === 0,
    faultsForMs: pick(4_000, 7_000, 12_000),
    partitions: pick(1, 2, 3),
    replicas: safe ? 3 : 1 + random.below(Math.min(3, brokers)),
    copies: safe && random.below(5) < 2,
    settings: {
      ...BROKER_TIMERS,
      'offsets.topic.num.partitions': 2,
      'offsets.topic.segment.bytes': pick(2_000, 1_000_000),
      'transaction.state.log.num.partitions': 1,
      'transaction.state.log.segment.bytes': pick(2_000, 1_000_000),
      'log.segment.bytes': pick(1_000, 1_000_000),
      'log.index.interval.bytes': pick(100, 4_096),
      'replica.fetch.max.bytes': pick(200, 1_000_000),
      'min.insync.replicas': safe ? 2 : pick(1, 1, 2),
      'unclean.leader.election.enable': !safe && pick(true, false),
      'lab.eligible.leader.replicas.enable': safe || pick(true, true, false),
      ...(flushesEachWrite && { 'log.flush.interval.messages': 1 }),
    },
    producers: some(2, (index) => {
      const acks = safe ? 'all' : pick('0', '1', '1', 'all');
      return {
        name: `producer-${index}`,
        idempotent: acks === 'all' && pick(true, true, false),
        acks,
        pauseMs: pick(150, 400),
        settings: {
          'delivery.timeout.ms': pick(2_500, 8_000, 60_000),
          'max.block.ms': 3_000,
          retries: pick(2, 1_000, 1_000),
          'max.in.flight.requests.per.connection': pick(1, 5, 5),
          'linger.ms': pick(0, 5, 100),
          'compression.type': pick('none', 'none', 'none', 'gzip', 'snappy', 'lz4', 'zstd'),
        },
      };
    }),
    groups: some(2, (index) => ({
      name: `group-${index}`,
      members: pick(1, 2),
      commit: pick('after', 'after', 'before', 'async', 'auto'),
      workMs: pick(0, 20, 80),
      reset: pick('earliest', 'earliest', 'earliest', 'latest'),
      rack: pick('', 'a', 'b'),
      isStatic: random.below(5) === 0,
      settings: pick<object>(
        { 'group.protocol': 'consumer' },
        ...['range', 'roundrobin', 'cooperative-sticky'].map((strategy) => ({
          'partition.assignment.strategy': strategy,
          'session.timeout.ms': 3_000,
          'heartbeat.interval.ms': 700,
        })),
      ),
    })),
  };
}
