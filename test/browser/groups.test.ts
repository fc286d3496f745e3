import { expect } from 'vitest';
import { soon, test, textOf } from './fixture.ts';

const SETTINGS = {
  'auto.offset.reset': 'earliest',
  'heartbeat.interval.ms': '200',
  'session.timeout.ms': '6000',
};

async function startMember(app, name: string) {
  const consumer = { name, group: 'billing', topics: ['orders'], settings: SETTINGS };
  await app.run({ type: 'consumer.save', consumer }, { type: 'consumer.start', name });
}

test("a rebalance shows its trigger, each member's pause, and who is left idle", async ({ app }) => {
  await app.run({ type: 'topic.create', topic: 'orders', partitions: 1 });
  await startMember(app, 'a');
  await app.go('Consumers');
  await soon(() => app.rows('Members')).toEqual([['a', 'Partition 0 of orders']]);
  await startMember(app, 'b');
  await soon(() => app.rows('Members')).toEqual([
    ['a', 'Partition 0 of orders'],
    ['b Idle', 'No partitions'],
  ]);
  await app.find('button', /b joined Eager/).waitFor();
  await soon(() => app.rows('Pause of each member')).toEqual([
    ['a', '', '1 → 1', expect.stringMatching(/^Paused /)],
    ['b', '', '0 → 0', 'Idle'],
  ]);
  await textOf(app.find('region', 'Rebalances')).toContain('2 in all');
});

test('a reset is previewed, refused while the group has a member, and shows in the lag', async ({ app }) => {
  const line = `kafka-console-producer.sh --bootstrap-server ${app.served.bootstrap} --topic orders`;
  await app.run(
    { type: 'topic.create', topic: 'orders' },
    { type: 'terminal.run', line, input: [...'abcde'] },
  );
  await startMember(app, 'a');
  await app.go('Consumers');
  await soon(async () => (await app.call('getState')).consumers[0].processed).toBe(5);
  await app.click('Reset offsets');
  await app.click('Reset offsets', app.dialog);
  await textOf(app.find('alert', undefined, app.dialog)).toContain('still has members');

  await app.run({ type: 'consumer.stop', name: 'a' });
  await app.pick('Reset to', 'Shift');
  await app.fill({ 'Shift by': -3 });
  await textOf(app.find('group', 'Preview')).toMatch(/orders-0\s+5\s+2\s+5\s+Goes back 3 offsets/);
  await app.audit();
  await app.submit('Reset offsets');
  await app.find('img', /and now 3$/, app.find('region', 'Lag')).waitFor();

  await app.click('Delete group');
  await app.submit('Delete group');
  expect((await app.call('getState')).groups).toEqual([]);
});
