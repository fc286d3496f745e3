import { expect, onTestFinished, test, vi } from 'vitest';
import { reactive } from 'vue';
import { WebHost } from '../../src/main/web/web-host.ts';
import { answer } from '../../src/main/workbench/answer.ts';
import { Workbench } from '../../src/main/workbench/workbench.ts';
import { Connection } from '../../src/renderer/workbench/connection.ts';
import { PATIENTLY, scratch } from './support.ts';

/** The page's connection to a real workbench. Like Electron's, the bridge clones what crosses it. */
async function connect(transport) {
  const workbench = new Workbench(scratch());
  const host = new WebHost(workbench);
  onTestFinished(() => (host.close(), workbench.close()));
  let onAnswer;
  const bridge = {
    send: (question) => void answer(workbench, structuredClone(question)).then(onAnswer),
    listen: (listener) => (onAnswer = listener),
  };
  vi.stubGlobal('location', { href: `${await host.listen()}#/topics` });
  vi.stubGlobal('window', transport === 'bridge' ? { brokerlab: bridge } : {});
  vi.stubGlobal('document', new EventTarget());

  const [states, statuses] = [[], ['connecting']];
  const connection = new Connection({
    onState: (state) => states.push(state),
    onStatus: (status) => statuses.push(status),
  });
  await expect.poll(() => statuses, PATIENTLY).toEqual(['connecting', 'open']);
  return { connection, host, states, statuses };
}

test.each(['bridge', 'socket'])(
  'over the %s, reactive input is taken and states follow',
  async (transport) => {
    const { connection, states } = await connect(transport);
    const form = reactive({ racks: ['a'], port: 0, settings: { 'num.partitions': 'x' } });
    expect((await connection.call('createCluster', form)).failure.message).toContain('num.partitions');
    form.settings['num.partitions'] = '2';
    expect(await connection.call('createCluster', form)).toEqual({ ok: true, value: 'cluster' });
    await expect
      .poll(() => [...new Set(states.map(({ phase }) => phase))], PATIENTLY)
      .toEqual(['empty', 'open']);
  },
);

test('a page follows the cluster that it views, and falls back to the current one when that is deleted', async () => {
  const { connection, states } = await connect('socket');
  const state = () => states.at(-1);
  const first = (await connection.call('createCluster', { name: 'one', racks: ['a'], port: 0 })).value;
  await connection.call('createCluster', { name: 'two', racks: ['a', 'b'], port: 0 });
  await connection.view(first);
  const { brokers } = state().cluster;
  await connection.call('run', { type: 'topic.create', topic: 'only-in-one' });
  await connection.refresh();
  expect([state().scope.name, state().cluster.topics[0].name]).toEqual(['one', 'only-in-one']);
  expect(state().cluster.brokers).toBe(brokers);

  await connection.call('deleteCluster', {});
  await expect.poll(() => [state().scope?.name, state().cluster?.topics], PATIENTLY).toEqual(['two', []]);
});

test('when the host goes, the status says so and calls fail rather than wait', async () => {
  const { connection, host, statuses } = await connect('socket');
  const inFlight = connection.call('getState', {});
  host.close();
  expect((await inFlight).ok).toBe(false);
  expect((await connection.call('getState', {})).failure.message).toContain('lost');
  expect(statuses).toEqual(['connecting', 'open', 'reconnecting', 'lost']);
});
