import { expect, test } from 'vitest';
import { Random } from '../../src/main/runtime/random.ts';
import { start } from '../../src/main/runtime/task.ts';
import { commandSchema } from '../../src/shared/commands.ts';
import { UserError } from '../../src/shared/user-error.ts';
import { range, SimWorld } from '../world/sim-world.ts';

const SEEDS = range(Number(process.env.FIRST_SEED ?? 1), Number(process.env.LAST_SEED ?? 10) + 1);
const CONSUMERS = ['c', 'd'];

/** Sends numbered records to consumers of random shapes, among random faults. Then heals all and lets it settle. */
function runRiot(seed: number) {
  const random = new Random(seed);
  const pick = <T>(...choices: T[]) => random.pick(choices);
  const sim = new SimWorld({
    seed,
    settings: {
      'replica.lag.time.max.ms': 3000,
      'broker.session.timeout.ms': 3000,
      'broker.heartbeat.interval.ms': 500,
    },
  });
  sim.createTopic({ 'min.insync.replicas': pick(1, 2), 'unclean.leader.election.enable': pick(true, false) });
  const idempotent = { acks: 'all' };
  sim.saveProducer({
    ...pick(idempotent, ...[0, 1, 'all'].map((acks) => ({ acks, 'enable.idempotence': false }))),
    'request.timeout.ms': 1000,
    'delivery.timeout.ms': pick(2000, 20_000),
  });
  for (const name of CONSUMERS) {
    const settings = {
      'auto.commit.interval.ms': 300,
      'max.poll.records': 7,
      'auto.offset.reset': pick('earliest', 'earliest', 'latest'),
    };
    const [commit, shape] = [pick('auto', 'before-work', 'after-work'), pick('plain-loop', 'worker-queue')];
    sim.saveConsumer({ name, commit, shape, workMs: pick(0, 400), settings });
  }

  const outcomes = new Map<number, 'acknowledged' | 'failed'>();
  const begin = (command, onEnd?: (succeeded: boolean) => void) =>
    start(
      sim.world.run(commandSchema.parse(command)),
      () => onEnd?.(true),
      (error) => {
        if (!(error instanceof UserError)) throw error;
        onEnd?.(false);
      },
    );
  for (let number = 0; number < 300; number++) {
    begin({ type: 'producer.send', name: 'p', record: { value: String(number) } }, (succeeded) =>
      outcomes.set(number, succeeded ? 'acknowledged' : 'failed'),
    );
    sim.advance(pick(0, 6, 6, 600));
    if (random.below(4) > 0) continue;
    const [nodeId, name] = [random.below(3), pick(...CONSUMERS)];
    begin(
      pick<object>(
        { type: 'node.act', action: pick('kill', 'stop', 'power-off', 'freeze', 'wipe'), nodeId },
        ...range(0, 3).map((id) => ({ type: 'node.act', action: 'start', nodeId: id })),
        { type: pick('net.stall', 'net.isolate'), nodeId },
        { type: 'net.heal' },
        { type: 'request.drop', api: pick('Produce', 'OffsetCommit'), lose: pick('request', 'response') },
        { type: 'request.fail', api: 'Produce', errorCode: 19 },
        { type: pick('consumer.crash', 'consumer.stop'), name },
        {
          type: 'consumer.arm',
          name,
          crash: { point: pick('before-work', 'after-work', 'after-commit'), atRecord: 3 },
        },
        { type: 'consumer.start', name },
        { type: 'consumer.start', name },
      ),
    );
  }

  sim.run({ type: 'net.heal' });
  sim.advance(40_000);
  for (const { id, state } of sim.state.cluster.brokers) if (state !== 'running') sim.act('start', id);
  sim.run({ type: 'consumer.arm', name: 'c', crash: null });
  sim.run({ type: 'consumer.stop', name: 'd' });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.advance(60_000);
  sim.until(() => sim.consumer().queued === 0, 1_000_000);
  return { sim, outcomes };
}

test.each(SEEDS)('the verdicts are what the final log, the sends and the sink imply: seed %i', (seed) => {
  const { sim, outcomes } = runRiot(seed);
  const log = sim.call('browseRecords', { topic: 't', partition: 0, limit: 1000 }).records;
  const copies = Map.groupBy(log, ({ value }) => Number(value.data));
  const sink = range(0, 10).flatMap((page) =>
    sim.call('listSinkRows', { group: 'g', skip: 1000 * page, limit: 1000 }),
  );
  const rows = Map.groupBy(sink, ({ offset, value }) => `${offset}:${value.data}`);
  const sends = range(0, 300);
  const isOvertaken = (number) =>
    log.some(({ offset, value }) => Number(value.data) > number && offset < copies.get(number)[0].offset);

  const found = (verdict, type) =>
    sim.findings
      .filter((finding) => finding.verdict === verdict && finding.subject.type === type)
      .flatMap(({ id }) => sim.call('listFindingRecords', { findingId: id, limit: 1000 }));
  const numbers = (verdict) =>
    found(verdict, 'producer')
      .map(({ content }) => Number(content.value.data))
      .sort((a, b) => a - b);
  const offsets = (verdict) =>
    found(verdict, 'group')
      .map(({ offset }) => offset)
      .sort((a, b) => a - b);

  expect(outcomes.size).toBe(300);
  expect(numbers('lost')).toEqual(
    sends.filter((number) => outcomes.get(number) === 'acknowledged' && !copies.has(number)),
  );
  expect(numbers('written-despite-error')).toEqual(
    sends.filter((number) => outcomes.get(number) === 'failed' && copies.has(number)),
  );
  expect(numbers('duplicated')).toEqual(sends.filter((number) => copies.get(number)?.length > 1));
  expect(numbers('reordered')).toEqual(sends.filter((number) => copies.has(number) && isOvertaken(number)));
  expect(offsets('skipped')).toEqual(
    log.filter(({ offset, value }) => !rows.has(`${offset}:${value.data}`)).map(({ offset }) => offset),
  );
  const repeated = [...rows.values()].filter((same) => same.length > 1).map(([{ offset }]) => offset);
  expect(offsets('duplicated')).toEqual(repeated.sort((a, b) => a - b));
});
