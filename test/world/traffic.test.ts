import { expect, test } from 'vitest';
import { Admin } from '../../src/main/client/admin/admin.ts';
import { start } from '../../src/main/runtime/task.ts';
import { MAX_ENTRIES } from '../../src/main/world/timeline/timeline.ts';
import { LINGER_MS, MAX_OUTSIDE_CLIENTS } from '../../src/main/world/traffic/callers.ts';
import { STEP_LIMIT_MS } from '../../src/shared/clock.ts';
import { commandSchema } from '../../src/shared/commands.ts';
import { SimWorld } from './sim-world.ts';

/** Topic `t` led by broker 0, and a producer that has sent one record and begun another. */
function sending(settings = {}) {
  const sim = new SimWorld();
  sim.createTopic();
  sim.saveProducer(settings);
  sim.send('first');
  sim.advance(100);
  start(
    sim.world.run(
      commandSchema.parse({ type: 'producer.send', name: 'p', record: { key: 'k', value: '二' } }),
    ),
  );
  return sim;
}

const notable = (sim) => sim.state.traffic.messages.filter(({ routine }) => !routine);

function step(sim) {
  sim.clock.advanceUntil(sim.world.beginStep(), STEP_LIMIT_MS);
  sim.advance(0);
  return notable(sim).map(
    ({ from, to, api, kind, recordCount }) => `${from}>${to} ${api} ${kind} ${recordCount}`,
  );
}

function stepTo(sim, api: string, kind: string) {
  for (let steps = 0; steps < 20; steps++) {
    step(sim);
    const message = notable(sim).find((each) => each.api === api && each.kind === kind);
    if (message) return message;
  }
  throw new Error(`No ${api} ${kind} was sent.`);
}

test('steps follow a write with acks=all to the followers and back', () => {
  const sim = sending();
  expect(step(sim)).toEqual(['p>0 Produce request 1']);
  expect(step(sim).sort()).toEqual(['0>1 ReplicaFetch response 1', '0>2 ReplicaFetch response 1']);
  expect(step(sim).sort()).toEqual(['1>0 ReplicaFetch request 0', '2>0 ReplicaFetch request 0']);
  expect(step(sim)).toContain('0>p Produce response 0');
  expect(sim.producer.acknowledged).toBe(1);
  step(sim);
  expect(sim.producer.acknowledged).toBe(2);
});

test('a step runs past heartbeats and empty fetches, but stops at an event', () => {
  const sim = new SimWorld({ settings: { 'broker.session.timeout.ms': 5000 } });
  sim.createTopic();
  sim.saveConsumer({ commit: 'after-work' });
  sim.run({ type: 'consumer.start', name: 'c' });
  sim.advance(20_000);
  expect(sim.clock.advanceUntil(sim.world.beginStep(), STEP_LIMIT_MS)).toBe(false);

  sim.act('freeze', 2);
  const afterId = sim.state.lastEventId;
  step(sim);
  expect(sim.call('listEvents', { afterId })[0].text.en).toMatch(/fenced broker 2/);
});

test('a message in flight is read in Kafka’s field names, with its records', () => {
  const sim = sending();
  const linesOf = ({ id }) =>
    sim
      .call('describeMessage', { messageId: id })
      .fields.map(({ name, value }) => `${name} ${value ?? ''}`.trim());
  const request = stepTo(sim, 'Produce', 'request');
  expect(linesOf(request)).toEqual(
    expect.arrayContaining(['acks -1', 'name t', 'baseSequence 1', '#0 k → 二']),
  );
  expect(linesOf(stepTo(sim, 'ReplicaFetch', 'response'))).toEqual(
    expect.arrayContaining(['topic t', 'errorCode NONE', 'offsets 1', '#1 k → 二']),
  );
  expect(sim.call('describeMessage', { messageId: request.id })).toBeNull();
  expect(() => sim.run({ type: 'message.drop', messageId: request.id })).toThrow(/not in flight/);
});

test.each([
  ['request', false, 2],
  ['response', false, 3],
  ['response', true, 2],
])('a dropped Produce %s with idempotence %s leaves %i records', (kind, idempotent, logEnd) => {
  const sim = sending({ 'enable.idempotence': idempotent });
  sim.run({ type: 'message.drop', messageId: stepTo(sim, 'Produce', kind).id });
  expect(notable(sim).filter(({ api }) => api === 'Produce')).toEqual([]);
  expect(sim.call('listEvents', { limit: 1 })[0].text.en).toMatch(`The Produce ${kind} from`);
  sim.advance(2000);
  expect(sim.producer).toMatchObject({ acknowledged: 2, retries: 1 });
  expect(sim.partition().highWatermark).toBe(logEnd);
});

test('a message on a cut link has no due time until the link heals', () => {
  const sim = sending();
  sim.run({ type: 'net.cut', from: 'p', to: 0 });
  expect(stepTo(sim, 'Produce', 'request').dueMs).toBeNull();
  sim.run({ type: 'net.heal' });
  sim.advance(100);
  expect([notable(sim), sim.producer.acknowledged]).toEqual([[], 2]);
});

test('looking at a world shifts no message’s id', () => {
  const [watched, unwatched] = [sending(), sending()];
  watched.call('describeMessage', { messageId: stepTo(watched, 'Produce', 'request').id });
  watched.call('listEvents', {});
  expect(stepTo(watched, 'Produce', 'response')).toEqual(stepTo(unwatched, 'Produce', 'response'));
});

test('links say which way records went', () => {
  const sim = sending();
  sim.advance(100);
  const carrying = sim.state.traffic.links.filter(({ writes, reads }) => writes || reads);
  expect(
    carrying.map(({ caller, nodeId, writes }) => `${caller}${writes ? '>' : '<'}${nodeId}`).sort(),
  ).toEqual(['1<0', '2<0', 'p>0']);
});

test('outside clients are listed up to a limit, and linger after they have gone', () => {
  const sim = new SimWorld();
  const { environment, settings } = sim.client('outside');
  for (let number = 0; number < MAX_OUTSIDE_CLIENTS + 5; number++)
    sim.clock.run(new Admin(environment, { ...settings, 'client.id': `app-${number}` }).listTopics());
  expect(sim.state.traffic.outsideClients).toHaveLength(MAX_OUTSIDE_CLIENTS);
  expect(sim.world.traffic.hasOutsideClients).toBe(true);
  environment.process.kill();
  expect(sim.world.traffic.hasOutsideClients).toBe(false);
  sim.advance(LINGER_MS);
  expect(sim.state.traffic.outsideClients[0]).toMatchObject({ clientId: 'app-0', connected: false });
  sim.advance(1);
  expect(sim.state.traffic.outsideClients).toEqual([]);
});

test('the timeline outlives a restart in both languages, and keeps only its latest entries', () => {
  const sim = new SimWorld({ saved: true });
  sim.act('kill', 1);
  const [killed] = sim.call('listEvents', { limit: 1 });
  expect(killed.text).toEqual({ en: 'Broker 1 was killed.', zh: 'Broker 1 被强制终止。' });
  sim.reopen();
  expect(sim.call('listEvents', { afterId: killed.id - 1 })[0]).toEqual(killed);

  for (let round = 0; round < MAX_ENTRIES / 2; round++) {
    sim.run({ type: 'net.stall', nodeId: 0 });
    sim.run({ type: 'net.heal' });
  }
  sim.advance(1000);
  const all = sim.clock.run(sim.world.call('listEvents', { afterId: 0, limit: 2 * MAX_ENTRIES }));
  expect(all).toHaveLength(MAX_ENTRIES);
  expect(all.at(-1).id).toBe(sim.state.lastEventId);
});
