import type { App } from './app.ts';

/** The Mirrors screen of `local`, which has five orders and a group at offset 3, beside an empty `standby`. */
export async function twoClusters(app: App) {
  const { id } = (await app.call('getState')).scope;
  const run = (command) => app.call('run', command, id);
  const send = async (count: number) => {
    for (let n = 0; n < count; n++)
      await run({ type: 'producer.send', name: 'shop', record: { value: `order ${n}` } });
  };
  await run({ type: 'topic.create', topic: 'orders', partitions: 1 });
  await run({ type: 'producer.save', producer: { name: 'shop', topic: 'orders' } });
  await send(5);
  await run({ type: 'group.reset', group: 'billing', topic: 'orders', to: { offset: 3 } });
  await app.call('createCluster', { name: 'standby', racks: ['a'], port: 0 });
  await app.find('button', /^Clusters/).click();
  await app.find('menuitemradio', /^local/).click();
  await app.go('Mirrors');
  return { send };
}
